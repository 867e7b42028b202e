package atomicfile

// WriteSynced replaces the file at path, and returns once the new one is on the disk.
func WriteSynced(path string, data []byte) error {
	file, err := Create(path)
	if err != nil {
		return err
	}
	file.Sync = true
	_, _ = file.Write(data) // Commit reports a failure
	return file.Commit()
}
