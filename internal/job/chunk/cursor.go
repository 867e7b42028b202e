package chunk

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"strconv"
	"strings"

	"github.com/xmlrows/xmlrows/internal/engine"
	"github.com/xmlrows/xmlrows/internal/input/csvinput"
	"github.com/xmlrows/xmlrows/internal/sys/fingerprint"
)

// cursorVersion and those before it are described in docs/chunks.md. Every later release must read them.
const cursorVersion = 2

// ErrCursor is matched by the error for a cursor that is damaged, or is for another file or map.
var ErrCursor = errors.New("the cursor is refused")

var errDamaged = fmt.Errorf("%w: it is damaged or cut short, or is not a cursor", ErrCursor)

// The kinds of cursor.
const (
	atMemberStart = iota
	inMember
	atEnd
)

// A fileCursor is a place in a file, as one map reads it.
type fileCursor struct {
	version  int // as it was read
	file     fingerprint.Print
	identity int64
	ready    int64 // stands for a ready map's name and the options, or is 0
	kind     int64
	member   int64 // of an archive, from 0
	mark     engine.Bookmark
	csvPlace csvinput.LineStart // at or before the mark, in a plain CSV file
	// beganAtVersion1 keeps keys and offsets as they were for the rows that a version 1 cursor came after.
	beganAtVersion1 bool
	// mayFollowRecord is set if it is unknown whether the record at the mark has been given.
	mayFollowRecord bool
}

func (c fileCursor) token() string {
	var data []byte
	firstVersion := int64(cursorVersion)
	if c.beganAtVersion1 {
		firstVersion = 1
	}
	for _, number := range [...]int64{
		c.file.Size, c.file.Modified, int64(c.file.Sum), c.identity, c.kind, c.member,
		c.mark.Offset, int64(c.mark.Line), int64(c.mark.Column), int64(c.mark.Skip),
		c.csvPlace.XML, c.csvPlace.CSV, int64(c.csvPlace.Line),
		c.ready, int64(c.mark.Warnings), firstVersion, int64(c.mark.Digest),
	} {
		data = binary.AppendVarint(data, number)
	}
	data = append(data, c.mark.Hints...)
	data = binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
	return strconv.Itoa(cursorVersion) + "." + base64.RawURLEncoding.EncodeToString(data)
}

func parseCursor(token string) (fileCursor, error) {
	prefix, rest, hasDot := strings.Cut(strings.TrimSpace(token), ".")
	version, err := strconv.Atoi(prefix)
	if hasDot && err == nil && version > cursorVersion {
		return fileCursor{}, fmt.Errorf("%w: it has version %d, which needs a later release of xmlrows", ErrCursor, version)
	}
	data, err := base64.RawURLEncoding.Strict().DecodeString(rest)
	end := len(data) - crc32.Size
	if version < 1 || err != nil || end < 0 || crc32.ChecksumIEEE(data[:end]) != binary.BigEndian.Uint32(data[end:]) {
		return fileCursor{}, errDamaged
	}
	data = data[:end]
	valid := true
	signed := func() int64 {
		number, width := binary.Varint(data)
		valid, data = valid && width > 0, data[max(width, 0):]
		return number
	}
	count := func() int64 {
		number := signed()
		valid = valid && number >= 0
		return number
	}
	c := fileCursor{
		version:  version,
		file:     fingerprint.Print{Size: count(), Modified: signed(), Sum: uint32(count())},
		identity: signed(), kind: count(), member: count(),
		mark:     engine.Bookmark{Offset: count(), Line: int(count()), Column: int(count()), Skip: int(count())},
		csvPlace: csvinput.LineStart{XML: count(), CSV: count(), Line: int(count())},
	}
	c.beganAtVersion1 = version == 1
	if version >= 2 {
		c.ready, c.mark.Warnings = signed(), int(count())
		c.beganAtVersion1 = count() == 1
		c.mark.Digest = fingerprint.Digest(signed())
	}
	c.mark.Hints = data
	if !valid || c.kind > atEnd {
		return fileCursor{}, errDamaged
	}
	return c, nil
}

// fits refuses a cursor that is for another file or map than now.
func (c fileCursor) fits(now fileCursor) error {
	var cause string
	switch {
	case c.file.Size != now.file.Size:
		cause = fmt.Sprintf("the file has changed, or is another one (it had %d bytes and has %d)", c.file.Size, now.file.Size)
	case c.file.Sum != now.file.Sum:
		cause = "the file has changed, or is another one (its content differs)"
	case c.file.Modified != now.file.Modified:
		cause = "the file has changed, or is another one (its modification time differs; a copy must keep that, as cp -p does)"
	case c.identity != now.identity:
		cause = "the map has changed, or its parameters, lookups, table or input options have"
	default:
		return nil
	}
	return fmt.Errorf("%w: %s", ErrCursor, cause)
}
