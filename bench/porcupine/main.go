// Command porcupine checks histories with Porcupine, and prints a line of JSON
// for each as `recallcheck verify --json` does. The time leaves out parsing.
package main

import (
	"encoding/json"
	"flag"
	"log"
	"os"
	"time"

	"github.com/anishathalye/porcupine"
)

var verdicts = map[porcupine.CheckResult]string{
	porcupine.Ok:      "pass",
	porcupine.Illegal: "fail",
	porcupine.Unknown: "inconclusive",
}

func main() {
	timeout := flag.Duration("timeout", 10*time.Second, "the time allowed for each history")
	flag.Parse()
	out := json.NewEncoder(os.Stdout)
	for _, path := range flag.Args() {
		history, err := load(path)
		if err != nil {
			log.Fatalf("%s: %v", path, err)
		}
		began := time.Now()
		result := porcupine.CheckOperationsTimeout(model, history, *timeout)
		millis := float64(time.Since(began)) / float64(time.Millisecond)
		if err := out.Encode(map[string]any{"file": path, "verdict": verdicts[result], "millis": millis}); err != nil {
			log.Fatal(err)
		}
	}
}
