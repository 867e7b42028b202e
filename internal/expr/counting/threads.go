package counting

import "slices"

// MaxThreads bounds the work for one symbol. Real patterns and content models keep fewer than twenty threads;
// more take large minimum counts that overlap, as in (a{500,900}){500,900}.
const MaxThreads = 2048

// Threads is a match in progress: each thread's position, followed by its counts. It is empty once the match fails.
type Threads []int32

// Step appends to dst, which is empty, the threads after one more symbol. edges gives those that take the symbol.
// It reports false if there are more than MaxThreads.
func (m *Machine[T]) Step(dst, threads Threads, edges func(from Position) []Edge) (Threads, bool) {
	added := 0
	for len(threads) > 0 {
		minima := m.minima(threads[0])
		counts := threads[1 : 1+len(minima)]
		for _, e := range edges(threads[0]) {
			if !reach(counts[e.kept:], minima[e.kept:]) || e.most != 0 && counts[e.kept-1] >= e.most {
				continue
			}
			start := len(dst)
			dst = append(append(dst, e.To), counts[:e.kept]...)
			// With no maximum, counting past the minimum would only tell equal threads apart.
			if e.most != 0 && (e.most != Unbounded || counts[e.kept-1] < minima[e.kept-1]) {
				dst[len(dst)-1]++
			}
			for range m.minima(e.To)[e.kept:] {
				dst = append(dst, 1)
			}
			if start > 0 {
				dst = m.prune(dst, start)
			}
			if len(dst) > start {
				added++
			}
		}
		if added > MaxThreads {
			return dst[:0], false
		}
		threads = threads[1+len(minima):]
	}
	return dst, true
}

func reach(counts, minima []int32) bool {
	for i, count := range counts {
		if count < minima[i] {
			return false
		}
	}
	return true
}

// prune drops the last thread, which starts at last, if another can do all that it can; or else those that it outdoes.
func (m *Machine[T]) prune(threads Threads, last int) Threads {
	minima := m.minima(threads[last])
	for i := 0; i < last; {
		end := i + 1 + len(m.minima(threads[i]))
		switch {
		case threads[i] != threads[last]:
			i = end
		case covers(threads[i+1:end], threads[last+1:], minima):
			return threads[:last]
		case covers(threads[last+1:], threads[i+1:end], minima):
			threads = slices.Delete(threads, i, end)
			last -= end - i
		default:
			i = end
		}
	}
	return threads
}

// covers reports whether counts a allow all that counts b do.
func covers(a, b, minima []int32) bool {
	for i := range a {
		if a[i] != b[i] && (a[i] > b[i] || a[i] < minima[i]) {
			return false
		}
	}
	return true
}

// IsComplete reports whether the match may end.
func (m *Machine[T]) IsComplete(threads Threads) bool {
	for len(threads) > 0 {
		minima := m.minima(threads[0])
		if reach(threads[1:1+len(minima)], minima) && m.MayEnd(threads[0]) {
			return true
		}
		threads = threads[1+len(minima):]
	}
	return false
}

// MayEnd reports whether a match may end at a position, if its counts allow.
func (m *Machine[T]) MayEnd(at Position) bool {
	if at == Start {
		return m.root.min == 0
	}
	return m.leaves[at].isLast
}

// Expected lists the leaves that could take the next symbol.
func (m *Machine[T]) Expected(threads Threads) (leaves []T) {
	seen := map[Position]bool{}
	for len(threads) > 0 {
		size := 1 + len(m.minima(threads[0]))
		edges := m.Edges(threads[0], func(T) bool { return true })
		for i, e := range edges {
			next, _ := m.Step(nil, threads[:size], func(Position) []Edge { return edges[i : i+1] })
			if len(next) > 0 && !seen[e.To] {
				seen[e.To] = true
				leaves = append(leaves, m.Leaf(e.To))
			}
		}
		threads = threads[size:]
	}
	return leaves
}
