package engine

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"strconv"

	"github.com/xmlrows/xmlrows/internal/sys/fingerprint"
	"github.com/xmlrows/xmlrows/internal/sys/spool"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// makeKey gives the document the start of its ids: its number, which tells equal documents
// of one run apart, and its digest. A stream must be read to its end for that, and waits in kept.
func (in *Input) makeKey(ctx context.Context, jobs int, kept *spool.Text) error {
	in.key = "d" + strconv.Itoa(in.Index+1)
	if in.KeysLackDigest {
		return nil
	}
	if in.Digest == 0 {
		if err := in.takeDigest(ctx, jobs, kept); err != nil {
			return err
		}
	}
	in.key += fmt.Sprintf("h%013s", strconv.FormatUint(uint64(in.Digest), 36))
	return nil
}

func (in *Input) takeDigest(ctx context.Context, jobs int, kept *spool.Text) (err error) {
	if stored, ok := in.Reread.(interface{ Size() int64 }); ok {
		in.Digest, err = fingerprint.DigestAt(ctx, in.Reread, stored.Size(), jobs)
		if err != nil {
			return cmp.Or(ctx.Err(), xmlscan.ReadError(xmlscan.Location{Line: 1, Column: 1}, err).InFile(in.Name))
		}
		return nil
	}

	var digester fingerprint.Digester
	source, to := &stoppingReader{ctx: ctx, reader: in.Reader}, io.MultiWriter(&digester, kept)
	if in.Reread != nil {
		source.reader, to = io.NewSectionReader(in.Reread, 0, math.MaxInt64), &digester
	}
	size, err := io.Copy(to, source)
	if err == nil && in.Reread == nil {
		in.Reader, err = kept.Reader()
	}
	if err != nil {
		return fmt.Errorf("keeping %s until it is read, as generate-id() needs: %w", in.Name, err)
	}
	if source.fault != nil { // the scanner meets it after the good text, and says where
		in.Reader = io.MultiReader(io.LimitReader(in.Reader, size), failingReader{source.fault})
	}
	in.Digest = digester.Digest()
	return ctx.Err()
}

// A stoppingReader ends at its reader's fault, which it keeps, or when its context does.
type stoppingReader struct {
	ctx    context.Context
	reader io.Reader
	fault  error
}

func (s *stoppingReader) Read(p []byte) (int, error) {
	n, err := s.reader.Read(p)
	if err != io.EOF { //nolint:errorlint // a wrapped EOF is a failure
		s.fault = err
	}
	if err != nil || s.ctx.Err() != nil {
		return n, io.EOF
	}
	return n, nil
}

type failingReader struct{ err error }

func (r failingReader) Read([]byte) (int, error) { return 0, r.err }
