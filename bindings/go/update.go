package hfcache

// #include <hfcache.h>
import "C"

import "context"

// Updates are what differs from upstream. They need no closing.
type Updates struct {
	All   []UpdateInfo // a row for each model, or repo without one
	Files []string     // from Cache.UpdatesInTree: the files that the new revision needs, changed or not

	handle *handle[*C.hfc_update_list]
}

func takeUpdates(list *C.hfc_update_list) *Updates {
	fetch := func(i C.size_t, rows *C.hfc_update_info, n, size C.size_t) C.size_t {
		return C.hfc_update_list_copy(list, i, rows, n, size)
	}
	updates := &Updates{
		All:   copyRows(C.hfc_update_list_count(list), goUpdateInfo, fetch),
		Files: copyStrings(C.hfc_update_list_file_count(list), func(i C.size_t) *C.char { return C.hfc_update_list_file(list, i) }),
	}
	updates.handle = newHandle(updates, list, func(p *C.hfc_update_list) { C.hfc_update_list_free(p) })
	return updates
}

// Outdated returns what has changed upstream in a repo or, for the zero Repo, in all. It compares content, so a new
// README is no reason for a row. It writes nothing.
func (h *Hub) Outdated(ctx context.Context, repo Repo, opts ...CallOption) (_ *Updates, err error) {
	var x call
	defer x.end(&err)
	var out *C.hfc_update_list
	x.check(C.hfc_hub_outdated(h.use(&x), repo.cType(), x.optional("repo id", repo.ID), x.watch(ctx, opts), &out, &x.cError))
	return takeUpdates(out), nil
}

// Update fetches the new versions of what a repo holds or, for the zero Repo, all. Each ref moves once its new files are
// whole. The old versions stay: see [Cache.PlanDeleteSuperseded].
func (h *Hub) Update(ctx context.Context, repo Repo, options *DownloadOptions, opts ...CallOption) (_ *Updates, err error) {
	var x call
	defer x.end(&err)
	var out *C.hfc_update_list
	x.check(C.hfc_hub_update(h.use(&x), repo.cType(), x.optional("repo id", repo.ID), options.toC(&x), x.watch(ctx, opts),
		&out, &x.cError))
	return takeUpdates(out), nil
}

// UpdatesInTree compares what a ref holds with a newer commit's file list that you have fetched yourself. To update,
// store [Updates.Files] under that commit, write the tree, and then set the ref.
func (c *Cache) UpdatesInTree(ctx context.Context, repo Repo, ref, commit string, tree Tree, opts ...CallOption) (_ *Updates, err error) {
	var x call
	defer x.end(&err)
	var out *C.hfc_update_list
	x.check(C.hfc_cache_updates_in_tree(c.use(&x), repo.cType(), x.id(repo), x.revision(ref), x.text("commit", commit),
		tree.toC(&x), x.watch(ctx, opts), &out, &x.cError))
	return takeUpdates(out), nil
}

// PlanDeleteSuperseded plans the removal of the old versions of what was updated. One goes only when its successor is
// whole and the ref has moved. What is gone upstream stays.
func (c *Cache) PlanDeleteSuperseded(ctx context.Context, updates *Updates, opts ...CallOption) (_ *Plan, err error) {
	var x call
	defer x.end(&err)
	if updates == nil {
		x.refuse("the updates are nil")
	}
	var out *C.hfc_plan
	x.check(C.hfc_cache_plan_delete_superseded(c.use(&x), updates.handle.use(&x, updates, "list of updates"),
		x.watch(ctx, opts), &out, &x.cError))
	return takePlan(out), nil
}
