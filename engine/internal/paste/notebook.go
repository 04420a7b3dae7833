package paste

import (
	"encoding/json"
	"fmt"
	"strings"
)

// cellSource is a cell's text, which Jupyter stores as a string or as a list of lines.
type cellSource string

func (s *cellSource) UnmarshalJSON(data []byte) error {
	var lines []string
	if json.Unmarshal(data, &lines) == nil {
		*s = cellSource(strings.Join(lines, ""))
		return nil
	}
	return json.Unmarshal(data, (*string)(s))
}

// Notebook lays a Jupyter notebook's code cells end to end, each under a "# %%" marker.
func Notebook(source string) (string, error) {
	var notebook struct {
		Cells []struct {
			Type   string `json:"cell_type"`
			Source cellSource
		}
	}
	if err := json.Unmarshal([]byte(strings.TrimPrefix(source, "\ufeff")), &notebook); err != nil {
		return "", fmt.Errorf("this is not a Jupyter notebook: %w", err)
	}
	var text strings.Builder
	for i, cell := range notebook.Cells {
		if cell.Type == "code" {
			fmt.Fprintf(&text, "# %%%% cell %d\n%s\n", i+1, strings.TrimRight(string(cell.Source), "\n"))
		}
	}
	if text.Len() == 0 {
		return "", fmt.Errorf("this notebook has no code cells")
	}
	return text.String(), nil
}
