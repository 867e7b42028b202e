package spool

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"errors"
	"io"
	"slices"
)

const (
	// memoryLimit keeps the usual short wait off the disk, while a dozen
	// buffers together stay at a few tens of megabytes.
	memoryLimit = 2 << 20
	// readSize makes system calls rare and stays in the processor's cache.
	readSize = 64 << 10
)

// Buffer queues tagged records: the newest in memory, the rest in a File. The
// zero value is an empty Buffer.
type Buffer struct {
	// MaxMemory lowers the bytes kept in memory, for a Buffer that is one of many. Zero leaves them.
	MaxMemory int

	// Both hold whole records, each a signed varint tag, a varint length and
	// the bytes. Those in file come first.
	memory   []byte
	file     *File
	fileSize int64
	err      error // of a failed Add, which leaves part of a record
}

// Add queues a copy of record. After an error, Add and Drain return it too.
func (b *Buffer) Add(tag int, record []byte) error {
	if b.err == nil {
		b.err = b.add(tag, record)
	}
	return b.err
}

func (b *Buffer) add(tag int, record []byte) error {
	b.memory = binary.AppendVarint(b.memory, int64(tag))
	b.memory = binary.AppendUvarint(b.memory, uint64(len(record)))
	if len(b.memory)+len(record) <= min(cmp.Or(b.MaxMemory, memoryLimit), memoryLimit) {
		b.memory = append(b.memory, record...)
		return nil
	}
	if b.file == nil {
		file, err := TempFile()
		if err != nil {
			return err
		}
		b.file = file
	}
	for _, part := range [][]byte{b.memory, record} {
		if _, err := b.file.Write(part); err != nil {
			return err
		}
		b.fileSize += int64(len(part))
	}
	b.memory = b.memory[:0]
	return nil
}

// Drain calls yield with each record in order, stopping at the first error,
// and leaves b empty. A record is valid only during the call, and yield must
// not use b.
func (b *Buffer) Drain(yield func(tag int, record []byte) error) error {
	err := b.err
	if err == nil {
		err = b.drainFile(yield)
	}
	for rest := b.memory; len(rest) > 0 && err == nil; {
		tag, tagWidth := binary.Varint(rest)
		length, lengthWidth := binary.Uvarint(rest[tagWidth:])
		rest = rest[tagWidth+lengthWidth:]
		err = yield(int(tag), rest[:length:length])
		rest = rest[length:]
	}
	b.memory, b.err = b.memory[:0], nil
	if closeErr := b.closeFile(); err == nil {
		err = closeErr
	}
	return err
}

func (b *Buffer) drainFile(yield func(tag int, record []byte) error) error {
	if b.file == nil {
		return nil
	}
	reader := bufio.NewReaderSize(io.NewSectionReader(b.file, 0, b.fileSize), readSize)
	record := []byte{}
	for {
		tag, err := binary.ReadVarint(reader)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		length, err := binary.ReadUvarint(reader)
		if err != nil {
			return err
		}
		record = slices.Grow(record[:0], int(length))[:length]
		if _, err := io.ReadFull(reader, record); err != nil {
			return err
		}
		if err := yield(int(tag), record); err != nil {
			return err
		}
	}
}

// Close discards the records and frees what held them, leaving b empty.
func (b *Buffer) Close() error {
	b.memory, b.err = nil, nil
	return b.closeFile()
}

func (b *Buffer) closeFile() error {
	file := b.file
	if file == nil {
		return nil
	}
	b.file, b.fileSize = nil, 0
	return file.Close()
}
