package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"strings"

	"github.com/apache/beam/sdks/v2/go/pkg/beam/io/filesystem"
	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"
)

// object is a remote path, taken apart. The key is as the store has it, with nothing escaped.
type object struct{ scheme, bucket, key string }

func parseObject(path string) object {
	scheme, rest, _ := strings.Cut(path, "://")
	bucket, key, _ := strings.Cut(rest, "/")
	return object{scheme, bucket, key}
}

// root is what the path has before the key.
func (o object) root() string { return o.scheme + "://" + o.bucket + "/" }

// forBeam returns a path as Beam's file systems take it. They parse a remote one
// as a URL, in which ? and # would end the key and % would start an escape.
func forBeam(path string) string {
	if !isRemote(path) {
		return path
	}
	o := parseObject(path)
	return o.root() + url.PathEscape(o.key)
}

// listObjects lists the remote paths that start with prefix, which has no wildcard.
func listObjects(ctx context.Context, prefix string) ([]string, error) {
	if !strings.HasPrefix(prefix, parseObject(prefix).root()) {
		return nil, errors.New("give a bucket's whole name, then / and a pattern for the keys")
	}
	if o := parseObject(prefix); o.scheme == "s3" {
		return listS3(ctx, o)
	}
	system, err := filesystem.New(ctx, prefix)
	if err != nil {
		return nil, err
	}
	paths, err := system.List(ctx, forBeam(prefix+"**"))
	return paths, errors.Join(err, system.Close())
}

// listS3 does without Beam, whose patterns for S3 cannot match at every depth.
func listS3(ctx context.Context, prefix object) (paths []string, _ error) {
	settings, err := config.LoadDefaultConfig(ctx)
	if err != nil {
		return nil, err
	}
	pages := s3.NewListObjectsV2Paginator(s3.NewFromConfig(settings), &s3.ListObjectsV2Input{
		Bucket:       &prefix.bucket,
		Prefix:       &prefix.key,
		EncodingType: types.EncodingTypeUrl, // a key may hold characters that the answer's XML cannot
	})
	for pages.HasMorePages() {
		page, err := pages.NextPage(ctx)
		if err != nil {
			return nil, err
		}
		for _, entry := range page.Contents {
			key := aws.ToString(entry.Key)
			if page.EncodingType == types.EncodingTypeUrl {
				if key, err = url.QueryUnescape(key); err != nil {
					return nil, err
				}
			}
			paths = append(paths, prefix.root()+key)
		}
	}
	return paths, nil
}

// readFile reads the whole of a local or remote file.
func readFile(ctx context.Context, path string) ([]byte, error) {
	in, err := openInput(ctx, path)
	if err != nil && isRemote(path) {
		return nil, fmt.Errorf("%s: %w", path, err)
	} else if err != nil {
		return nil, err
	}
	defer in.close()
	return io.ReadAll(in)
}
