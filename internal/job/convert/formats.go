package convert

import "slices"

// AddFormat adds the counts of a run with another map. Its loops are named folder/loop.
func AddFormat(s *Stats, folder string, other Stats) {
	for _, loop := range other.Loops {
		if folder != "" {
			loop.Name = folder + "/" + loop.Name
		}
		s.Loops = append(s.Loops, loop)
	}
	s.RejectedRecords += other.RejectedRecords
	s.RejectedFiles += other.RejectedFiles
	s.CutOffFiles += other.CutOffFiles
	s.SkippedDocuments += other.SkippedDocuments
	s.FailedWarns += other.FailedWarns
	other.Loops = nil
	s.add(other)
}

// JoinNames returns the one list followed by the other.
func JoinNames(n, other Names) Names {
	return Names{First: firstShown(n.First, other.First), Count: n.Count + other.Count}
}

// JoinRowless returns the one list followed by the other.
func JoinRowless(r, other RowlessFiles) RowlessFiles {
	return RowlessFiles{First: firstShown(r.First, other.First), Count: r.Count + other.Count}
}

func firstShown[T any](first, second []T) []T {
	all := slices.Concat(first, second)
	return all[:min(len(all), shownFiles)]
}

// PassedOver returns the files that the job's folders left out.
func (j *Job) PassedOver() Names { return j.passedOver }

// CollectNames returns a function for input.Options.PassOver, and one that gives what it was told.
func CollectNames() (add func(name string), get func() Names) {
	var names sharedNames
	return names.add, names.get
}
