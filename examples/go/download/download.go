package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"hfcache"
)

// maxIdleAttempts is how many requests for one file may bring no new byte.
const maxIdleAttempts = 3

// download stores the files of one commit, and then points the revision at it.
func download(
	ctx context.Context, cache *hfcache.Cache, hub *hub, repo hfcache.Repo, revision string, names []string,
) ([]hfcache.File, error) {
	// Until the ref is set, a prune would take the new revision for a detached one.
	hold, err := cache.Hold(ctx, repo)
	if err != nil {
		return nil, err
	}
	defer hold.Close()

	var files []hfcache.File
	commit := revision
	for _, name := range names {
		// The first answer names the commit, so that the other files match it even if the branch moves.
		to, content, err := hub.describe(ctx, repo, commit, name)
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

func downloadFile(
	ctx context.Context, cache *hfcache.Cache, hub *hub, to hfcache.Destination, content hfcache.Content,
) (hfcache.File, error) {
	writer, err := cache.BeginWrite(ctx, to, content)
	if err != nil {
		return hfcache.File{}, err
	}
	defer writer.Close() // keeps the partial download for the next run

	for idle, furthest := 0, writer.Offset(); writer.Offset() < writer.Size(); {
		err := fetchRest(ctx, hub, to, writer)
		if writer.Offset() > furthest {
			furthest = writer.Offset()
		} else {
			idle++
		}
		// Asking again helps with the network, and not with a full disk.
		var cacheError *hfcache.Error
		if errors.As(err, &cacheError) || ctx.Err() != nil || idle == maxIdleAttempts {
			err = cmp.Or(err, ctx.Err(), io.ErrUnexpectedEOF)
			return hfcache.File{}, fmt.Errorf("%s stopped at byte %d: %w", to.Name, writer.Offset(), err)
		}
	}
	return writer.Commit(ctx)
}

func fetchRest(ctx context.Context, hub *hub, file hfcache.Destination, writer *hfcache.Writer) error {
	reply, err := hub.get(ctx, file, writer.Offset())
	if err != nil {
		return err
	}
	defer reply.Body.Close()
	if reply.StatusCode != http.StatusPartialContent {
		if err := writer.Restart(); err != nil {
			return err
		}
	}
	_, err = io.Copy(writer, reply.Body)
	return err
}
