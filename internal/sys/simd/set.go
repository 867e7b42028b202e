package simd

import "slices"

// Set finds a few bytes below 64 in text. It never changes, so goroutines may share it.
type Set struct {
	members [64]byte // by its low six bits, a member or else a byte that has other such bits
	has     [256]uint8
	kernel  Level
}

// NewSet builds the table.
func NewSet(members string) *Set {
	s := &Set{kernel: Best()}
	for c := range s.members {
		s.members[c] = ^byte(c)
	}
	for _, c := range []byte(members) {
		s.members[c], s.has[c] = c, 1
	}
	return s
}

// AppendUntil appends text up to its first member, and returns how much that is.
// It may overwrite any spare capacity of dst.
func (s *Set) AppendUntil(dst, text []byte) (out []byte, done int) {
	start := len(dst)
	room := slices.Grow(dst, len(text)+moveSize)[:start+len(text)+moveSize]
	if s.kernel == AVX512 {
		done = copyUntil(s, &room[start], text)
	} else {
		done = s.copyPortable(room[start:], text)
	}
	return room[:start+done], done
}

func (s *Set) copyPortable(dst, text []byte) (done int) {
	for ; done+8 <= len(text); done += 8 {
		b, has := (*[8]byte)(text[done:]), &s.has
		if has[b[0]]|has[b[1]]|has[b[2]]|has[b[3]]|has[b[4]]|has[b[5]]|has[b[6]]|has[b[7]] != 0 {
			break
		}
	}
	for done < len(text) && s.has[text[done]] == 0 {
		done++
	}
	return copy(dst, text[:done])
}
