package hfcache

// #include <hfcache.h>
import "C"

import (
	"context"
	"time"
)

// A Target is something to delete. Repo ids are case-sensitive here, and hashes are not. An empty revision does not
// mean "main" here: it matches nothing.
type Target struct {
	add func(*call, *C.hfc_targets) C.hfc_status
}

// TargetNamed is a target as a user would type it: "model/org/name", "model/org/name@HASH", a commit of 40 or 64 hex
// digits or its first 4 or more, "hf://org/name/FILE", or a URL of the Hub.
func TargetNamed(text string) Target {
	return Target{func(x *call, to *C.hfc_targets) C.hfc_status {
		return C.hfc_targets_add(to, x.text("target", text), &x.cError)
	}}
}

// TargetModel is one model, with the files that no other model needs. The name must fit just one: with no tag it is the
// repo's model that is not GGUF, and never a default quantization.
func TargetModel(name string) Target {
	return Target{func(x *call, to *C.hfc_targets) C.hfc_status {
		return C.hfc_targets_add_model(to, x.model(name), &x.cError)
	}}
}

// TargetRepo is a whole repo.
func TargetRepo(repo Repo) Target {
	return Target{func(x *call, to *C.hfc_targets) C.hfc_status {
		return C.hfc_targets_add_repo(to, repo.cType(), x.id(repo), &x.cError)
	}}
}

// TargetRevision is one revision of a repo: a full or short hash, or a ref.
func TargetRevision(repo Repo, revision string) Target {
	return Target{func(x *call, to *C.hfc_targets) C.hfc_status {
		return C.hfc_targets_add_revision(to, repo.cType(), x.id(repo), x.text("revision", revision), &x.cError)
	}}
}

// TargetCommit is the revision that has this full or short hash, in whichever repo.
func TargetCommit(hash string) Target {
	return Target{func(x *call, to *C.hfc_targets) C.hfc_status {
		return C.hfc_targets_add_revision(to, C.HFC_REPO_MODEL, nil, x.text("hash", hash), &x.cError)
	}}
}

// TargetFile is one file of one revision.
func TargetFile(repo Repo, revision, filename string) Target {
	return Target{func(x *call, to *C.hfc_targets) C.hfc_status {
		return C.hfc_targets_add_file(to, repo.cType(), x.id(repo), x.text("revision", revision), x.filename(filename),
			&x.cError)
	}}
}

// TargetFileInAllRevisions is one file, in every cached revision of a repo.
func TargetFileInAllRevisions(repo Repo, filename string) Target {
	return Target{func(x *call, to *C.hfc_targets) C.hfc_status {
		return C.hfc_targets_add_file(to, repo.cType(), x.id(repo), nil, x.filename(filename), &x.cError)
	}}
}

func (x *call) targets(targets []Target) *C.hfc_targets {
	cTargets := C.hfc_targets_new()
	x.onEnd(func() { C.hfc_targets_free(cTargets) })
	for i, target := range targets {
		if target.add == nil {
			x.refuse("target %d is the zero Target", i)
		}
		x.check(target.add(x, cTargets))
	}
	return cTargets
}

// DeleteOptions say how to delete.
type DeleteOptions struct {
	// MinAge keeps younger partial downloads in a repo that is deleted, since a client that takes no lock may be
	// writing them. Nil is one hour.
	MinAge *time.Duration
}

func (o *DeleteOptions) toC(x *call) *C.hfc_delete_options {
	if o == nil {
		return nil
	}
	options := C.hfc_delete_options_new()
	x.onEnd(func() { C.hfc_delete_options_free(options) })
	if o.MinAge != nil {
		C.hfc_delete_options_set_min_age(options, x.milliseconds("minimum age", *o.MinAge))
	}
	return options
}

// PlanDelete plans the removal of repos, revisions and files, with the blobs and shared files that only they use.
// Removing a repo's last revision removes the repo. A target that is not cached is not an error: it becomes an item of
// the plan. A hash that matches several revisions is [ErrAmbiguous].
func (c *Cache) PlanDelete(ctx context.Context, targets []Target, options *DeleteOptions, opts ...CallOption) (_ *Plan, err error) {
	var x call
	defer x.end(&err)
	var out *C.hfc_plan
	x.check(C.hfc_cache_plan_delete(c.use(&x), x.targets(targets), options.toC(&x), x.watch(ctx, opts), &out, &x.cError))
	return takePlan(out), nil
}

// PruneOptions say what to prune.
type PruneOptions struct {
	// MinAge keeps younger partial downloads and unlinked blobs, since a client that takes no lock may be writing them.
	// Nil is one hour.
	MinAge *time.Duration
	// MaxSize, unless it is nil, also removes the least recently used revisions until the size on disk is at most
	// this. See [Plan.MeetsCap].
	MaxSize *int64
	// KeepLastCopy keeps a detached revision that has a file which no other revision of its repo has.
	KeepLastCopy bool
	// KeepDetached treats detached revisions like any other: only MaxSize takes them. For apps that download by commit.
	KeepDetached bool
	// Protect leaves these repos unchanged, whatever letter case they are cached under.
	Protect []Repo
	// ByModel makes MaxSize remove models, one quantization at a time, in place of whole revisions. See
	// [Cache.MarkUsed].
	ByModel bool
	// MakeRoom, unless it is 0, removes the least recently used models until a download of this many bytes fits on the
	// disk, and under MaxSize. When it cannot be made to fit, no model is removed, and [Plan.MeetsCap] is false.
	MakeRoom int64
}

func (o *PruneOptions) toC(x *call) *C.hfc_prune_options {
	if o == nil {
		return nil
	}
	options := C.hfc_prune_options_new()
	x.onEnd(func() { C.hfc_prune_options_free(options) })
	if o.MinAge != nil {
		C.hfc_prune_options_set_min_age(options, x.milliseconds("minimum age", *o.MinAge))
	}
	if o.MaxSize != nil {
		C.hfc_prune_options_set_max_size(options, x.unsigned("size cap", *o.MaxSize))
	}
	C.hfc_prune_options_set_keep_last_copy(options, C.bool(o.KeepLastCopy))
	C.hfc_prune_options_set_keep_detached(options, C.bool(o.KeepDetached))
	C.hfc_prune_options_set_by_model(options, C.bool(o.ByModel))
	if o.MakeRoom != 0 {
		C.hfc_prune_options_set_make_room(options, x.unsigned("room", o.MakeRoom))
	}
	for _, repo := range o.Protect {
		x.check(C.hfc_prune_options_protect(options, repo.cType(), x.id(repo), &x.cError))
	}
	return options
}

// PlanPrune plans the removal of detached revisions, abandoned partial downloads, unlinked blobs and unused shared
// files and, with a size cap, of the least recently used revisions.
func (c *Cache) PlanPrune(ctx context.Context, options *PruneOptions, opts ...CallOption) (_ *Plan, err error) {
	var x call
	defer x.end(&err)
	var out *C.hfc_plan
	x.check(C.hfc_cache_plan_prune(c.use(&x), options.toC(&x), x.watch(ctx, opts), &out, &x.cError))
	return takePlan(out), nil
}
