package hfcache_test

import (
	"strings"
	"testing"

	"hfcache"
)

func TestARefThatMovesInASHA256RepoTellsWhatItLeavesBehind(t *testing.T) {
	cache, older, newer := open(t), strings.Repeat("a", 64), strings.Repeat("b", 64)
	store(t, cache, at(older, "old.txt"), []byte("old"))
	check(cache.SetRef(t.Context(), tiny, "main", older))
	store(t, cache, at(newer, "new.txt"), []byte("new"))
	var told []hfcache.Notice
	hear := hfcache.WithNotices(func(notice hfcache.Notice) { told = append(told, notice) })
	check(cache.SetRef(t.Context(), tiny, "main", newer, hear))
	equal(t, len(told), 1)
	equal(t, told[0].Kind, hfcache.NoticeLeftBehind)
	equal(t, told[0].Filename, "old.txt")
}
