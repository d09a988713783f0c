package main

import (
	"fmt"
	"log"

	"hfcache"
)

func main() {
	cache, err := hfcache.Open("", nil)
	if err != nil {
		log.Fatal(err)
	}
	defer cache.Close()
	file, err := cache.Resolve(hfcache.Model("openai-community/gpt2"), "main", "config.json")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(file.State, file.Path)
}
