package lessons

import (
	"path"
	"regexp"
	"strings"

	"stagecraft/content"
)

var localLink = regexp.MustCompile(`\[([^\[\]]+)\]\(([^():\s]+)\.md(?:#([^()\s]*))?\)`)

// A Link leads from a lesson to another file of its pack.
type Link struct {
	Text string
	// Folder is lessons, exercises or rules, and ID the file's name there without ".md".
	Folder, ID string
	// Anchor is what follows a #, if anything.
	Anchor string
}

// Links lists the links in a lesson's Markdown, without those to the web.
func Links(markdown string) []Link {
	var links []Link
	for _, part := range localLink.FindAllStringSubmatch(markdown, -1) {
		target := path.Join("lessons", part[2])
		links = append(links, Link{strings.Join(strings.Fields(part[1]), " "), path.Dir(target), path.Base(target), part[3]})
	}
	return links
}

// Anchor is what a link writes after a # to lead to the section.
func (s Section) Anchor() string { return content.Anchor(s.Title) }
