module hfcache

go 1.24
