// Stagecraft teaches how Apache Spark plans and runs a query, by running it.
package main

import (
	"os"

	"stagecraft/tui"
)

func main() { os.Exit(tui.Main()) }
