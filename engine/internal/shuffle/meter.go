package shuffle

import (
	"encoding/binary"
	"slices"
	"sync"

	"stagecraft/engine/internal/unsaferow"
)

// LZ4BlockOutputStream compresses frames of 32 KiB one by one. Each has a header, and an empty one ends the stream.
const (
	frameBytes  = 32 << 10
	frameHeader = 21
	// rowHeader is the length that UnsafeRowSerializer writes before each row.
	rowHeader = 4
)

// A meter counts the bytes that Spark would write for a block, and keeps none of them.
type meter struct {
	pending []byte
	written int64
	lz4     lz4Sizer
}

var meters = sync.Pool{New: func() any { return new(meter) }}

func (m *meter) write(rows *unsaferow.Rows, from, to int) {
	for i := from; i < to; i++ {
		start := len(m.pending)
		m.pending = rows.Append(append(m.pending, 0, 0, 0, 0), i)
		binary.BigEndian.PutUint32(m.pending[start:], uint32(len(m.pending)-start-rowHeader))
		if len(m.pending) >= frameBytes {
			m.compress(len(m.pending) / frameBytes * frameBytes)
		}
	}
}

// compress counts the first n pending bytes and drops them. A frame that would grow is stored as it is.
func (m *meter) compress(n int) {
	for frame := range slices.Chunk(m.pending[:n], frameBytes) {
		m.written += int64(frameHeader + min(len(frame), m.lz4.size(frame)))
	}
	m.pending = append(m.pending[:0], m.pending[n:]...)
}

// close ends a block and gives its size.
func (m *meter) close() int64 {
	m.compress(len(m.pending))
	size := m.written + frameHeader
	m.written = 0
	return size
}
