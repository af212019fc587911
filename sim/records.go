package sim

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"slices"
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

func appendFields[T string | []byte](text []byte, fields ...T) []byte {
	for _, field := range fields {
		text = append(binary.AppendUvarint(text, uint64(len(field))), field...)
	}
	return text
}

func recordOf(kind string, data []byte) []byte { return appendFields(nil, []byte(kind), data) }

func appendObject(text []byte, entry *store.Entry) ([]byte, error) {
	key := entry.Key
	record := appendFields(nil, objectRecord, key.Group, key.Kind, key.Namespace, key.Name, strconv.FormatInt(entry.Revision, 10))
	return appendFields(text, appendFields(record, entry.Data)), nil
}

func appendPiece(text []byte, piece container.Piece) ([]byte, error) {
	data, err := piece.Encode()
	return appendFields(text, recordOf(containerRecord, data)), err
}

// appendStep gives each request a field after the step's JSON. They are most of a step, and JSON is slow to read.
func appendStep(text []byte, step *trace.Step) ([]byte, error) {
	rest := *step
	rest.Requests = nil
	data, err := json.Marshal(&rest)
	record := recordOf(stepRecord, data)
	var request, stage []byte
	for _, r := range step.Requests {
		request = appendFields(request[:0], r.Method, r.URL, r.User, r.ContentType, r.Body, strconv.Itoa(r.Code))
		for _, s := range r.Stages {
			stage = appendFields(appendFields(stage[:0], s.Name, strconv.FormatBool(s.Refused)), s.Notes...)
			request = appendFields(request, stage)
		}
		record = appendFields(record, request)
	}
	return appendFields(text, record), err
}

// splitFields returns an error unless there are at least so many.
func splitFields(text []byte, least int) ([][]byte, error) {
	fields := make([][]byte, 0, 12)
	for len(text) > 0 {
		length, start := binary.Uvarint(text)
		if start <= 0 || length > uint64(len(text)-start) {
			return nil, errBadRecord
		}
		end := start + int(length)
		fields, text = append(fields, text[start:end]), text[end:]
	}
	if len(fields) < least {
		return nil, errBadRecord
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
	records, err := splitFields(text, 0)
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
	fields, err := splitFields(record, 2)
	if err != nil {
		return err
	}
	switch kind := string(fields[0]); {
	case kind == objectRecord && len(fields) == 7:
		key := store.Key{Group: string(fields[1]), Kind: string(fields[2]), Namespace: string(fields[3]), Name: string(fields[4])}
		object := savedObject{Key: key, Data: bytes.Clone(fields[6])} // Or it would keep the whole text in memory.
		object.Revision, err = strconv.ParseInt(string(fields[5]), 10, 64)
		s.Objects = append(s.Objects, object)
	case kind == stepRecord:
		step := &trace.Step{}
		err = json.Unmarshal(fields[1], step)
		for i := 2; i < len(fields) && err == nil; i++ {
			var request trace.Request
			request, err = readRequest(fields[i])
			step.Requests = append(step.Requests, request)
		}
		s.Steps = append(s.Steps, step)
	case kind == containerRecord:
		s.pieces = append(s.pieces, fields[1])
	default:
		err = errBadRecord
	}
	return err
}

func readRequest(text []byte) (request trace.Request, _ error) {
	fields, err := splitFields(text, 6)
	if err != nil {
		return request, err
	}
	request = trace.Request{
		Method: string(fields[0]), URL: string(fields[1]), User: string(fields[2]), ContentType: string(fields[3]), Body: string(fields[4]),
	}
	request.Stages = slices.Grow(request.Stages, len(fields)-6)
	for _, field := range fields[6:] {
		words, err := splitFields(field, 2)
		if err != nil {
			return request, err
		}
		stage := trace.Stage{Name: string(words[0]), Refused: string(words[1]) == "true"}
		for _, note := range words[2:] {
			stage.Notes = append(stage.Notes, string(note))
		}
		request.Stages = append(request.Stages, stage)
	}
	request.Code, err = strconv.Atoi(string(fields[5]))
	return request, err
}
