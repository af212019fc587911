package sim

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"strconv"

	"glassplane/sim/container"
	"glassplane/sim/store"
	"glassplane/sim/trace"
)

// Unzipped, a snapshot of format 2 is one line of JSON, which is format 1 without what may be large, and
// then a record for each object, step and piece of the containers. A record is a field whose content is
// fields, the first of which names its kind. A field is its length as a uvarint, and that many bytes.
// So objects are stored as etcd would hold them, and not in base64, which zips badly and is slow to read.
const (
	objectRecord    = "object"
	stepRecord      = "step"
	containerRecord = "container"
)

var errBadRecord = errors.New("a record is cut short or of no known kind")

func appendField(text, field []byte) []byte {
	return append(binary.AppendUvarint(text, uint64(len(field))), field...)
}

func appendRecord(text []byte, kind string, names []string, data []byte) []byte {
	head := appendField(nil, []byte(kind))
	for _, name := range names {
		head = appendField(head, []byte(name))
	}
	head = binary.AppendUvarint(head, uint64(len(data)))
	return append(append(binary.AppendUvarint(text, uint64(len(head)+len(data))), head...), data...)
}

func appendObject(text []byte, entry *store.Entry) ([]byte, error) {
	key := entry.Key
	return appendRecord(text, objectRecord, []string{key.Group, key.Kind, key.Namespace, key.Name, strconv.FormatInt(entry.Revision, 10)}, entry.Data), nil
}

func appendStep(text []byte, step *trace.Step) ([]byte, error) {
	data, err := json.Marshal(step)
	return appendRecord(text, stepRecord, nil, data), err
}

func appendPiece(text []byte, piece container.Piece) ([]byte, error) {
	data, err := piece.Encode()
	return appendRecord(text, containerRecord, nil, data), err
}

func splitFields(text []byte) (fields [][]byte, _ error) {
	for len(text) > 0 {
		length, start := binary.Uvarint(text)
		if start <= 0 || length > uint64(len(text)-start) {
			return nil, errBadRecord
		}
		end := start + int(length)
		fields, text = append(fields, text[start:end]), text[end:]
	}
	return fields, nil
}

// readSnapshot reads no more than the first line of any format but 2.
func readSnapshot(data []byte) (content saved, _ error) {
	text, err := unzip(data)
	if err != nil {
		return content, err
	}
	line, text, _ := bytes.Cut(text, []byte("\n"))
	if err := json.Unmarshal(line, &content); err != nil || content.Version != 2 {
		return content, err
	}
	records, err := splitFields(text)
	if err != nil {
		return content, err
	}
	// The parts are gzip streams of their own, so nothing else would show that the last ones are missing.
	if len(records) != content.Records {
		return content, errBadRecord
	}
	for _, record := range records {
		if err := content.addRecord(record); err != nil {
			return content, err
		}
	}
	return content, nil
}

func (s *saved) addRecord(record []byte) error {
	fields, err := splitFields(record)
	is := func(kind string, count int) bool { return len(fields) == count && string(fields[0]) == kind }
	switch {
	case is(objectRecord, 7):
		key := store.Key{Group: string(fields[1]), Kind: string(fields[2]), Namespace: string(fields[3]), Name: string(fields[4])}
		object := savedObject{Key: key, Data: bytes.Clone(fields[6])} // Or it would keep the whole text in memory.
		object.Revision, err = strconv.ParseInt(string(fields[5]), 10, 64)
		s.Objects = append(s.Objects, object)
	case is(stepRecord, 2):
		step := &trace.Step{}
		s.Steps, err = append(s.Steps, step), json.Unmarshal(fields[1], step)
	case is(containerRecord, 2):
		s.pieces = append(s.pieces, fields[1])
	default:
		err = errBadRecord
	}
	return err
}
