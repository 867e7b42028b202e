package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"mime"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// store holds the objects of a mock S3 and a mock GCS, by their paths.
var store = &objectStore{objects: map[string]string{}, breaks: map[string]bool{}, uploads: map[string]map[int]string{}}

type objectStore struct {
	sync.Mutex
	objects map[string]string
	breaks  map[string]bool           // the next read of these ends halfway
	uploads map[string]map[int]string // the parts so far
}

const accessKey = "MOCKKEY"

// serve starts the mocks on loopback. It leaves the SDKs no endpoint, credential or region to look for elsewhere.
func (s *objectStore) serve() (stop func()) {
	s3, gcs := httptest.NewServer(s.handler(s.serveS3)), httptest.NewServer(s.handler(s.serveGCS))
	for _, setting := range os.Environ() {
		name, _, _ := strings.Cut(setting, "=")
		if strings.HasPrefix(name, "AWS_") || strings.HasPrefix(name, "GOOGLE_") || strings.HasPrefix(name, "GCP_") {
			_ = os.Unsetenv(name) // the name is valid
		}
	}
	for name, value := range map[string]string{
		"AWS_ENDPOINT_URL":                  s3.URL,
		"AWS_REGION":                        "us-east-1",
		"AWS_ACCESS_KEY_ID":                 accessKey,
		"AWS_SECRET_ACCESS_KEY":             "mock",
		"AWS_CONFIG_FILE":                   os.DevNull,
		"AWS_SHARED_CREDENTIALS_FILE":       os.DevNull,
		"AWS_EC2_METADATA_DISABLED":         "true",
		"AWS_EC2_METADATA_SERVICE_ENDPOINT": s3.URL,
		"AWS_RESPONSE_CHECKSUM_VALIDATION":  "when_required",
		"STORAGE_EMULATOR_HOST":             gcs.URL,          // which also turns authentication off
		"GOOGLE_CLOUD_UNIVERSE_DOMAIN":      "googleapis.com", // or Beam would look for credentials to learn it
		"GCE_METADATA_HOST":                 gcs.Listener.Addr().String(),
	} {
		if err := os.Setenv(name, value); err != nil {
			panic(err)
		}
	}
	return func() {
		s3.Close()
		gcs.Close()
	}
}

func (s *objectStore) put(name, content string, breaks bool) {
	s.Lock()
	defer s.Unlock()
	s.objects[name], s.breaks[name] = content, breaks
}

// under returns the objects in a folder, by their names within it.
func (s *objectStore) under(folder string) map[string]string {
	s.Lock()
	defer s.Unlock()
	found := map[string]string{}
	for name, content := range s.objects {
		if name, ok := strings.CutPrefix(name, folder+"/"); ok {
			found[name] = content
		}
	}
	return found
}

func (s *objectStore) handler(serve func(w http.ResponseWriter, r *http.Request, body string) error) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		if err == nil {
			err = serve(w, r, string(body))
		}
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
		}
	})
}

// page lists a few of the keys that start with prefix, and the token for the next few.
func (s *objectStore) page(root, prefix, token string) (keys []string, next string) {
	const size = 3
	for _, key := range slices.Sorted(maps.Keys(s.under(root))) {
		if !strings.HasPrefix(key, prefix) || key < token {
			continue
		}
		if len(keys) == size {
			return keys, key
		}
		keys = append(keys, key)
	}
	return keys, ""
}

func (s *objectStore) get(w http.ResponseWriter, name string) {
	s.Lock()
	content, found := s.objects[name]
	breaks := s.breaks[name]
	delete(s.breaks, name)
	s.Unlock()
	if !found {
		w.WriteHeader(http.StatusNotFound)
		return
	}
	w.Header().Set("Content-Length", strconv.Itoa(len(content)))
	if breaks {
		content = content[:len(content)/2]
	}
	_, _ = io.WriteString(w, content) // the client reports a failure
}

func (s *objectStore) remove(name string) (found bool) {
	s.Lock()
	defer s.Unlock()
	_, found = s.objects[name]
	delete(s.objects, name)
	return found
}

func (s *objectStore) serveS3(w http.ResponseWriter, r *http.Request, body string) error {
	name, query := "s3:/"+r.URL.Path, r.URL.Query()
	switch {
	case !strings.Contains(r.Header.Get("Authorization"), "Credential="+accessKey+"/"):
		return errors.New("not signed with the mock's key")
	case query.Has("list-type"):
		return s.listS3(w, strings.TrimSuffix(name, "/"), query)
	case query.Has("uploads"), query.Has("uploadId"):
		return s.uploadS3(w, r, name, body)
	case r.Method == http.MethodGet:
		s.get(w, name)
	case r.Method == http.MethodPut:
		s.put(name, body, false)
	case r.Method == http.MethodDelete:
		s.remove(name)
		w.WriteHeader(http.StatusNoContent)
	}
	return nil
}

func (s *objectStore) listS3(w io.Writer, root string, query url.Values) error {
	token, err := url.QueryUnescape(query.Get("continuation-token"))
	if err != nil || query.Get("encoding-type") != "url" {
		return errors.New("the mock lists only URL-encoded keys")
	}
	keys, next := s.page(root, query.Get("prefix"), token)
	var contents strings.Builder
	for _, key := range keys {
		contents.WriteString("<Contents><Key>" + url.QueryEscape(key) + "</Key></Contents>")
	}
	_, err = fmt.Fprintf(w, `<ListBucketResult><EncodingType>url</EncodingType><IsTruncated>%t</IsTruncated>
		<NextContinuationToken>%s</NextContinuationToken>%s</ListBucketResult>`, next != "", url.QueryEscape(next), &contents)
	return err
}

// uploadS3 takes the steps of an upload in several parts.
func (s *objectStore) uploadS3(w io.Writer, r *http.Request, name, body string) (err error) {
	s.Lock()
	defer s.Unlock()
	query := r.URL.Query()
	switch {
	case query.Has("uploads"):
		id := strconv.Itoa(len(s.uploads))
		s.uploads[id] = map[int]string{}
		_, err = fmt.Fprintf(w, "<InitiateMultipartUploadResult><UploadId>%s</UploadId></InitiateMultipartUploadResult>", id)
	case r.Method == http.MethodPut:
		var number int
		number, err = strconv.Atoi(query.Get("partNumber"))
		s.uploads[query.Get("uploadId")][number] = body
	case r.Method == http.MethodPost:
		parts := s.uploads[query.Get("uploadId")]
		s.objects[name] = ""
		for number := range len(parts) {
			s.objects[name] += parts[number+1]
		}
		_, err = io.WriteString(w, "<CompleteMultipartUploadResult/>")
	}
	return err
}

type gcsObject struct {
	Name string `json:"name"`
}

// serveGCS has the JSON API for lists, uploads and deletes, and the XML API for reads, as the client uses them.
func (s *objectStore) serveGCS(w http.ResponseWriter, r *http.Request, body string) error {
	_, resource, isJSON := strings.Cut(r.URL.Path, "/storage/v1/b/")
	bucket, key, _ := strings.Cut(resource, "/o")
	root, query := "gs://"+bucket, r.URL.Query()
	switch {
	case !isJSON:
		s.get(w, "gs:/"+r.URL.Path)
	case r.Method == http.MethodPost:
		return s.uploadGCS(w, r, root, body)
	case r.Method == http.MethodGet:
		var list struct {
			Items []gcsObject `json:"items"`
			Next  string      `json:"nextPageToken"`
		}
		var keys []string
		keys, list.Next = s.page(root, query.Get("prefix"), query.Get("pageToken"))
		for _, key := range keys {
			list.Items = append(list.Items, gcsObject{key})
		}
		return json.NewEncoder(w).Encode(list)
	case s.remove(root + key):
		w.WriteHeader(http.StatusNoContent)
	default:
		w.WriteHeader(http.StatusNotFound)
	}
	return nil
}

func (s *objectStore) uploadGCS(w io.Writer, r *http.Request, root, body string) error {
	_, params, err := mime.ParseMediaType(r.Header.Get("Content-Type"))
	if err != nil {
		return err
	}
	parts := multipart.NewReader(strings.NewReader(body), params["boundary"])
	var contents [2][]byte // the object's description, then its bytes
	for i := range contents {
		part, err := parts.NextPart()
		if err != nil {
			return err
		}
		if contents[i], err = io.ReadAll(part); err != nil {
			return err
		}
	}
	var stored gcsObject
	if err := json.Unmarshal(contents[0], &stored); err != nil {
		return err
	}
	s.put(root+"/"+stored.Name, string(contents[1]), false)
	_, err = w.Write(contents[0]) // with the checksum, if the client gave one
	return err
}
