package hfcache_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"hfcache"
)

// What Go has in another form.
var counterparts = map[string]string{
	"hfc_control_set_progress":     "called from control.go's C preamble",
	"hfc_control_set_notices":      "called from control.go's C preamble",
	"hfc_control_is_cancelled":     "context.Context.Err",
	"HFC_VERSION_MAJOR":            "HeaderVersion",
	"HFC_VERSION_MINOR":            "HeaderVersion",
	"HFC_VERSION_PATCH":            "HeaderVersion",
	"hfc_revision_info.repo_index": "RepoInfo.Revisions",
	"hfc_file_info.revision_index": "RevisionInfo.Files",
}

// used returns the C names in the package's code: "function", "CONSTANT" and "row_type.field". Comments do not count.
func used() map[string]bool {
	names := map[string]bool{}
	for _, path := range must(filepath.Glob("*.go")) {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		for _, declaration := range must(parser.ParseFile(token.NewFileSet(), path, nil, 0)).Decls {
			var cNames, fields []string
			ast.Inspect(declaration, func(node ast.Node) bool {
				if selector, ok := node.(*ast.SelectorExpr); ok && fmt.Sprint(selector.X) == "C" {
					cNames = append(cNames, selector.Sel.Name)
				} else if ok {
					fields = append(fields, selector.Sel.Name)
				}
				return true
			})
			for _, name := range cNames {
				names[name] = true
				for _, field := range fields {
					names[name+"."+field] = true
				}
			}
		}
	}
	return names
}

func declared(header string) (names []string) {
	header = regexp.MustCompile(`(?s)/\*.*?\*/|//[^\n]*`).ReplaceAllString(header, "")
	for _, match := range regexp.MustCompile(`\b(hfc_\w+)\(|#define (HFC_\w+)`).FindAllStringSubmatch(header, -1) {
		names = append(names, match[1]+match[2])
	}
	for _, row := range regexp.MustCompile(`typedef struct \{([^}]*)\} (\w+);`).FindAllStringSubmatch(header, -1) {
		for _, field := range regexp.MustCompile(`(\w+);`).FindAllStringSubmatch(row[1], -1) {
			names = append(names, row[2]+"."+field[1])
		}
	}
	return names
}

func uncovered(header string) (names []string) {
	used := used()
	for _, name := range declared(header) {
		if !used[name] && counterparts[name] == "" {
			names = append(names, name)
		}
	}
	return names
}

func header() string { return string(must(os.ReadFile("../../include/hfcache.h"))) }

func TestEveryFunctionConstantAndFieldHasACounterpart(t *testing.T) {
	equal(t, uncovered(header()), nil)
}

func TestANewNameInTheHeaderIsNoticed(t *testing.T) {
	grown := strings.Replace(header(), "} hfc_ref_info;", "uint64_t size;\n} hfc_ref_info;", 1) +
		"#define HFC_REASON_NEW 99\nvoid hfc_cache_polish(const hfc_cache *cache);\n"
	equal(t, uncovered(grown), []string{"HFC_REASON_NEW", "hfc_cache_polish", "hfc_ref_info.size"})
}

func TestConstantsPrintTheirNamesAndUnknownOnesTheirNumbers(t *testing.T) {
	equal(t, fmt.Sprint(hfcache.ReasonInUse, hfcache.RepoDataset, hfcache.ErrBusy), "in use dataset busy")
	equal(t, fmt.Sprint(hfcache.Reason(99), hfcache.RepoType(9), hfcache.Status(-1)),
		"hfcache.Reason(99) hfcache.RepoType(9) hfcache.Status(-1)")
}
