package hfcache

// #include <hfcache.h>
import "C"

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
		return C.hfc_targets_add_model(to, x.text("model", name), &x.cError)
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
