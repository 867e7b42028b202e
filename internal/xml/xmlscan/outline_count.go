package xmlscan

// CountPaths returns a number that grows whenever Paths gains a path, and whether there is room for more.
func (s *Stream) CountPaths() (count int, hasRoom bool) {
	s.outline.mu.RLock()
	defer s.outline.mu.RUnlock()
	return len(s.outline.all), len(s.outline.all) < maxOutlineSize
}
