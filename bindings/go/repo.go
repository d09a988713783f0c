package hfcache

// #include <hfcache.h>
import "C"

// A Repo names a repo on the Hub. It can be compared, and be a map's key. The zero Repo is none.
type Repo struct {
	Type RepoType
	ID   string // "name" or "org/name"
}

// Model names a model.
func Model(id string) Repo { return Repo{RepoModel, id} }

// Dataset names a dataset.
func Dataset(id string) Repo { return Repo{RepoDataset, id} }

// Space names a Space.
func Space(id string) Repo { return Repo{RepoSpace, id} }

// Kernel names a kernel.
func Kernel(id string) Repo { return Repo{RepoKernel, id} }

// String returns the type and the id, such as "model/org/name", or "" for the zero Repo.
func (r Repo) String() string {
	if r == (Repo{}) {
		return ""
	}
	return r.Type.String() + "/" + r.ID
}

// FolderName returns the name of the repo's folder, such as "models--org--name".
func (r Repo) FolderName() (_ string, err error) {
	var x call
	defer x.end(&err)
	var out *C.hfc_string
	x.check(C.hfc_repo_to_folder_name(r.cType(), x.id(r), &out, &x.cError))
	return takeString(out), nil
}

// ParseFolderName returns the repo that a folder of this name holds.
func ParseFolderName(name string) (_ Repo, err error) {
	var x call
	defer x.end(&err)
	var repoType C.hfc_repo_type
	var out *C.hfc_string
	x.check(C.hfc_repo_from_folder_name(x.text("folder name", name), &repoType, &out, &x.cError))
	return Repo{RepoType(repoType), takeString(out)}, nil
}

func (r Repo) cType() C.hfc_repo_type { return C.hfc_repo_type(r.Type) }

func goRepo(repoType C.hfc_repo_type, id *C.char) Repo {
	if id == nil {
		return Repo{}
	}
	return Repo{RepoType(repoType), C.GoString(id)}
}
