package uploads

import (
	"io"
	"math"
	"net/http"

	"github.com/dustin/go-humanize"
)

var errDiskFull = refusef(http.StatusInsufficientStorage,
	"the server is short of disk space; delete jobs that you no longer need, or tell its operator")

func (s *Service) errTooLarge() error {
	return refusef(http.StatusRequestEntityTooLarge,
		"the file is larger than %s, which is the limit; compress or split it", humanize.Bytes(uint64(s.config.Limits.Upload)))
}

// A place is room in the queue and on the disk, held for a job that is on its way.
type place struct {
	service  *Service
	promised int64 // bytes that are still to come
}

// takePlace refuses at once if the queue is full, or the disk has no room for so many bytes.
func (s *Service) takePlace(size int64) (*place, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if len(s.tasks)+s.arriving >= s.config.Limits.Queue {
		return nil, refusef(http.StatusTooManyRequests,
			"the queue is full, at its limit of %d; try again when some jobs have ended", s.config.Limits.Queue)
	}
	if err := s.checkDisk(s.promised + min(size, math.MaxInt64-s.promised)); err != nil {
		return nil, err
	}
	s.arriving++
	s.promised += size
	return &place{s, size}, nil
}

func (p *place) leave() {
	p.service.mutex.Lock()
	defer p.service.mutex.Unlock()
	p.service.arriving--
	p.service.promised -= p.promised
}

// checkDisk refuses to write so many more bytes if too little would be left.
func (s *Service) checkDisk(size int64) error {
	free, err := s.folder.free()
	if err == nil && free-size < s.config.Limits.MinFree {
		return errDiskFull
	}
	return err
}

// fill copies an upload, and stops when it passes the size limit or the disk runs short.
func (p *place) fill(w io.Writer, r io.Reader) (size int64, err error) {
	const step = 4 << 20 // between looks at the disk
	s := p.service
	buffer := make([]byte, 256<<10)
	r = io.LimitReader(r, min(s.config.Limits.Upload, math.MaxInt64-1)+1)
	for {
		// The wrapper hides a file's ReadFrom, which would use a smaller buffer.
		n, err := io.CopyBuffer(struct{ io.Writer }{w}, io.LimitReader(r, step), buffer)
		if size += n; size > s.config.Limits.Upload {
			return size, s.errTooLarge()
		}
		if err != nil || n < step {
			return size, err
		}
		s.mutex.Lock()
		kept := min(n, p.promised)
		p.promised -= kept
		s.promised -= kept
		s.mutex.Unlock()
		if err := s.checkDisk(0); err != nil {
			return size, err
		}
	}
}
