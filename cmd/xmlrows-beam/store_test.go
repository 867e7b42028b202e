package main

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"path"
	"strings"
	"sync"
	"testing/iotest"

	"github.com/apache/beam/sdks/v2/go/pkg/beam/io/filesystem"
)

// store is an object store in memory, under store://, whose reads can be made to break off.
var store = &objectStore{objects: map[string]string{}, breaks: map[string]bool{}}

func init() {
	filesystem.Register("store", func(context.Context) filesystem.Interface { return store })
}

type objectStore struct {
	sync.Mutex
	objects map[string]string
	breaks  map[string]bool // the next read of these ends halfway
}

func (s *objectStore) put(name, content string, breaks bool) {
	s.Lock()
	defer s.Unlock()
	s.objects[name], s.breaks[name] = content, breaks
}

// under returns the objects in a folder, by their names within it.
func (s *objectStore) under(folder string) map[string]string {
	s.Lock()
	defer s.Unlock()
	found := map[string]string{}
	for name, content := range s.objects {
		if name, ok := strings.CutPrefix(name, folder+"/"); ok {
			found[name] = content
		}
	}
	return found
}

func (*objectStore) Close() error                                { return nil }
func (*objectStore) Size(context.Context, string) (int64, error) { return 0, errors.ErrUnsupported }

func (s *objectStore) List(_ context.Context, pattern string) (names []string, _ error) {
	s.Lock()
	defer s.Unlock()
	for name := range s.objects {
		if ok, _ := path.Match(pattern, name); ok {
			names = append(names, name)
		}
	}
	return names, nil
}

func (s *objectStore) Remove(_ context.Context, name string) error {
	s.Lock()
	defer s.Unlock()
	if _, ok := s.objects[name]; !ok {
		return fs.ErrNotExist
	}
	delete(s.objects, name)
	return nil
}

func (s *objectStore) OpenRead(_ context.Context, name string) (io.ReadCloser, error) {
	s.Lock()
	defer s.Unlock()
	content := s.objects[name]
	if !s.breaks[name] {
		return io.NopCloser(strings.NewReader(content)), nil
	}
	s.breaks[name] = false
	return io.NopCloser(io.MultiReader(strings.NewReader(content[:len(content)/2]), iotest.ErrReader(errors.New("connection lost")))), nil
}

func (*objectStore) OpenWrite(ctx context.Context, name string) (io.WriteCloser, error) {
	return &objectWriter{ctx: ctx, name: name}, nil
}

type objectWriter struct {
	bytes.Buffer
	ctx  context.Context
	name string
}

func (w *objectWriter) Close() error {
	if w.ctx.Err() == nil {
		store.put(w.name, w.String(), false)
	}
	return w.ctx.Err()
}
