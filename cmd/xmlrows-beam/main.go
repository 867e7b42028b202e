// Xmlrows-beam runs an xmlrows map over many files as an Apache Beam pipeline.
//
// Usage:
//
//	xmlrows-beam --map MAP --input PATTERN --output DIR [Beam's flags]
//
// docs/cluster.md describes it.
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"os"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/options/jobopts"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/runners"

	// The file systems and runners that flags may name.
	_ "github.com/apache/beam/sdks/v2/go/pkg/beam/io/filesystem/gcs"
	_ "github.com/apache/beam/sdks/v2/go/pkg/beam/io/filesystem/local"
	_ "github.com/apache/beam/sdks/v2/go/pkg/beam/io/filesystem/s3"
	_ "github.com/apache/beam/sdks/v2/go/pkg/beam/runners/dataflow"
	_ "github.com/apache/beam/sdks/v2/go/pkg/beam/runners/flink"
	_ "github.com/apache/beam/sdks/v2/go/pkg/beam/runners/prism"
	_ "github.com/apache/beam/sdks/v2/go/pkg/beam/runners/spark"
)

// The exit statuses are those of xmlrows.
const (
	statusDone = iota
	statusFailed
	statusUsage
	statusRejects
)

func main() {
	var s settings
	s.register(flag.CommandLine)
	flag.Parse()
	beam.Init() // on a worker, this never returns
	status, message := run(context.Background(), s, flag.CommandLine, os.Args[1:])
	fmt.Fprintln(os.Stderr, "xmlrows-beam:", message)
	os.Exit(status)
}

// run returns the exit status and the last word, for the args that flags has parsed into s.
func run(ctx context.Context, s settings, flags *flag.FlagSet, args []string) (status int, message string) {
	if err := refuseRepeats(flags, args); err != nil {
		return statusUsage, err.Error()
	}
	if flags.NArg() > 0 {
		return statusUsage, fmt.Sprintf("unexpected argument %q; put the pattern of --input in quotes", flags.Arg(0))
	}
	j, err := s.job(ctx)
	if err != nil {
		return statusUsage, inFlags.Error(err)
	}
	pipeline, root := beam.NewPipelineWithRoot()
	convertFiles(root, j, listFiles(root, j.Layout))
	result, err := beam.Run(ctx, cmp.Or(*runners.Runner, "prism"), pipeline)
	switch {
	case err != nil:
		return statusFailed, err.Error()
	case result == nil || *jobopts.Async:
		return statusDone, "not waiting for the job"
	}
	c := totals(result)
	message = fmt.Sprintf("files converted: %d; rows: %d", c[convertedFiles], c[writtenRows])
	if c[readBlemishes] > 0 {
		message += fmt.Sprintf("; blemishes read: %d", c[readBlemishes])
	}
	if c[keptRejects] == 0 {
		return statusDone, message
	}
	return statusRejects, fmt.Sprintf("%s; rejects: %d, in %s", message, c[keptRejects], join(j.Layout.Output, rejectsFolder))
}
