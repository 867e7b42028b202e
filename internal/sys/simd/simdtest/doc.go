// Package simdtest helps tests to show that a kernel stays inside its input.
package simdtest
