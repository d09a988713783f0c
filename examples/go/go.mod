module hfcache/examples

go 1.24

require hfcache v0.0.0

replace hfcache => ../../bindings/go
