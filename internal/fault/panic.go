package fault

import (
	"errors"
	"fmt"
	"runtime/debug"
)

// Panic is a panic on a worker, which fails that worker's run and leaves the
// program and its other runs going. It is never the input's fault, so never a reject.
type Panic struct {
	Value any
	Stack []byte
}

func (p *Panic) Error() string { return fmt.Sprintf("internal error: %v\n%s", p.Value, p.Stack) }

// Catch calls work and returns its error, or its panic as a [*Panic].
// Every goroutine that a run starts does its work inside it.
func Catch(work func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = &Panic{value, debug.Stack()}
		}
	}()
	return work()
}

// IsPanic reports whether an error comes from a panic.
func IsPanic(err error) bool {
	_, ok := errors.AsType[*Panic](err)
	return ok
}
