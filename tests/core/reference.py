"""Asks the real huggingface_hub about the cache in HF_HUB_CACHE: `reference.py FUNCTION JSON_ARGUMENTS`."""

import json
import sys
from pathlib import Path

import huggingface_hub as hf
from huggingface_hub import _tree_cache, constants
from huggingface_hub.utils import _shared_blobs, filter_repo_objects


def scan():
    info = hf.scan_cache_dir()

    def file_row(file):
        return [
            file.file_path,
            file.blob_path,
            file.size_on_disk,
            int(file.blob_last_accessed),
            int(file.blob_last_modified),
        ]

    def revision_row(revision):
        files = sorted(map(file_row, revision.files), key=lambda row: str(row[0]))
        return [
            revision.commit_hash,
            revision.snapshot_path,
            revision.size_on_disk,
            int(revision.last_modified),
            sorted(revision.refs),
            files,
        ]

    def repo_row(repo):
        times = [int(repo.last_accessed), int(repo.last_modified)]
        return [
            repo.repo_path,
            repo.repo_type,
            repo.repo_id,
            repo.size_on_disk,
            repo.nb_files,
            times,
            sorted(map(revision_row, repo.revisions)),
        ]

    return {
        "size": info.size_on_disk,
        "repos": {repo.cache_id: repo_row(repo) for repo in info.repos},
        "warnings": [str(warning) for warning in info.warnings],
    }


def look_up(repo, revision, names):
    found = (hf.try_to_load_from_cache(repo, name, revision=revision) for name in names)
    return ["absent" if path is hf._CACHED_NO_EXIST else path for path in found]


def download(repo, options):
    return hf.snapshot_download(repo, **options)


def delete(commits, file_name, execute):
    info = hf.scan_cache_dir()
    files = [file for repo in info.repos for revision in repo.revisions for file in revision.files]
    chosen = [file for file in files if file.file_name == file_name]
    plan = info.delete_files(*chosen) if file_name else info.delete_revisions(*commits)
    if execute:
        plan.execute()
    paths = plan.blobs | plan.refs | plan.repos | plan.snapshots | plan.files
    return {"freed": plan.expected_freed_size, "paths": sorted(map(str, paths))}


def share(action, blob, xet_hash, size):
    act = {"publish": _shared_blobs.publish_blob_to_shared_store, "link": _shared_blobs.try_link_from_shared_store}
    Path(blob).parent.mkdir(parents=True, exist_ok=True)
    return act[action](blob_path=blob, xet_hash=xet_hash, cache_dir=constants.HF_HUB_CACHE, expected_size=size)


def rewrite_tree(folder, commit, other_commit):
    _tree_cache.write_tree_cache(folder, other_commit, _tree_cache.read_tree_cache(folder, commit))


def select(patterns, names):
    return [list(filter_repo_objects(names, allow_patterns=[pattern])) for pattern in patterns]


def asset_path(*parts):
    return hf.cached_assets_path(*parts)


print(json.dumps(globals()[sys.argv[1]](*json.loads(sys.argv[2])), default=str))
