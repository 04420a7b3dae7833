package content

import (
	"io/fs"
	"path"
	"regexp"
	"strings"
)

// localLink finds a Markdown link to another Markdown file, but none to the web.
var localLink = regexp.MustCompile(`\]\(([^():\s]+\.md)(?:#[^()\s]*)?\)`)

// BrokenLinks complains of each link in the prose that names no file of the pack.
func (d *Document) BrokenLinks(pack fs.FS) []error {
	var problems []error
	for _, section := range d.Sections {
		for _, block := range section.Blocks {
			if block.Fenced {
				continue
			}
			for _, at := range localLink.FindAllStringSubmatchIndex(block.Text, -1) {
				target := path.Join(path.Dir(d.Path), block.Text[at[2]:at[3]])
				if _, err := fs.Stat(pack, target); err != nil {
					problems = append(problems, d.Problem(block.LineAt(at[0]), "correct the link, or add the file %s", target))
				}
			}
		}
	}
	return problems
}

// LineAt is the line of the file that holds that byte of the block's text.
func (b Block) LineAt(offset int) int { return b.Line + strings.Count(b.Text[:offset], "\n") }
