package format

import (
	"compress/gzip"
	"io"

	"stagecraft/engine/internal/column"
)

// A lineWriter writes a text format, whose rows become bytes one batch at a time.
type lineWriter struct {
	w      io.Writer
	zipper *gzip.Writer
	encode func(text []byte, batch *column.Batch) ([]byte, error)
	text   []byte
}

// NewLineWriter writes the header, and then what encode appends for each batch.
func NewLineWriter(w io.Writer, compression Compression, header []byte,
	encode func(text []byte, batch *column.Batch) ([]byte, error),
) (Writer, error) {
	writer := &lineWriter{w: w, encode: encode}
	if compression != "" {
		writer.zipper = gzip.NewWriter(w)
		writer.w = writer.zipper
	}
	_, err := writer.w.Write(header)
	return writer, err
}

func (l *lineWriter) Write(batch *column.Batch) (err error) {
	if l.text, err = l.encode(l.text[:0], batch); err != nil {
		return err
	}
	_, err = l.w.Write(l.text)
	return err
}

func (l *lineWriter) Close() error {
	if l.zipper == nil {
		return nil
	}
	return l.zipper.Close()
}
