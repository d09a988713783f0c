package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"hfcache"
)

// maxIdleRounds is how often the missing ranges may be asked for in vain.
const maxIdleRounds, connections, rangeSize = 3, 8, 16 << 20

// download stores the files of one commit, and then points the revision at it.
func download(ctx context.Context, cache *hfcache.Cache, hub *hub, repo hfcache.Repo, revision string, names []string) (files []hfcache.File, _ error) {
	// Until the ref is set, a prune would take the new revision for a detached one.
	hold, err := cache.Hold(ctx, repo)
	if err != nil {
		return nil, err
	}
	defer hold.Close()

	commit := revision
	for _, name := range names {
		// The first answer names the commit, so that the other files match it even if the branch moves.
		to, content, err := hub.describe(ctx, hfcache.Destination{Repo: repo, Commit: commit, Name: name})
		if err != nil {
			return files, err
		}
		file, err := downloadFile(ctx, cache, hub, to, content)
		if err != nil {
			return files, err
		}
		files, commit = append(files, file), to.Commit
	}
	if strings.EqualFold(commit, revision) {
		return files, nil
	}
	return files, cache.SetRef(ctx, repo, revision, commit)
}

func downloadFile(ctx context.Context, cache *hfcache.Cache, hub *hub, to hfcache.Destination, content hfcache.Content) (hfcache.File, error) {
	writer, err := cache.BeginWrite(ctx, to, content)
	if err != nil {
		return hfcache.File{}, err
	}
	defer writer.Close() // keeps the partial download for the next run

	for idle, missing := 0, writer.MissingRanges(); len(missing) > 0; {
		err, before := fetchRanges(ctx, hub, to, writer, missing), missing
		if missing = writer.MissingRanges(); slices.Equal(missing, before) {
			idle++
		}
		// Asking again helps with the network, and not with a full disk.
		if errors.As(err, new(*hfcache.Error)) || ctx.Err() != nil || idle == maxIdleRounds {
			return hfcache.File{}, fmt.Errorf("%s stopped: %w", to.Name, cmp.Or(err, ctx.Err(), io.ErrUnexpectedEOF))
		}
	}
	return writer.Commit(ctx)
}

// fetchRanges keeps several requests going, and starts no more after the first failure.
func fetchRanges(ctx context.Context, hub *hub, file hfcache.Destination, to *hfcache.Writer, gaps []hfcache.ByteRange) (err error) {
	results, running := make(chan error), 0
	for _, gap := range gaps {
		for start, end := gap.Offset, gap.Offset+gap.Size; start < end && err == nil; start += rangeSize {
			go func() { results <- hub.fetch(ctx, file, to, start, min(start+rangeSize, end)) }()
			if running++; running == connections {
				err, running = <-results, running-1
			}
		}
	}
	for range running {
		err = cmp.Or(err, <-results)
	}
	return err
}
