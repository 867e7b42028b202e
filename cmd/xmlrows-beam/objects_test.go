package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestAKeyIsTakenAsItIs(t *testing.T) {
	keys := []string{
		"inv", "inv#7.xml", "inv?v=1.xml", "50%.xml", "a%20b.xml", "a b.xml", "a+b.xml", "a%2Fb.xml", "a/b.xml", "*.xml",
		"[1].xml", "{a,b}.xml", `back\slash.xml`, "R&D;=:@'\"<>.xml", "müller €.xml", "two//slashes.xml", "tab\t.xml", " .xml ",
	}
	for _, scheme := range []string{"s3", "gs"} {
		t.Run(scheme, func(t *testing.T) {
			folder := scheme + "://keys/#1 + 5%41"
			output := folder + "/out?[*]"
			store.put(folder+"/maps/what?#.toml", strings.Replace(itemsMap, "countries", "../100% #1", 1), false)
			store.put(folder+"/100% #1.csv", "code,name\nNL,Netherlands\n", false)
			store.put(output+"/_rejects/inv#7.xml.jsonl", "of an earlier run", false)
			store.put(output+"/_rejects/inv", "not ours", false)
			want := map[string]string{"_rejects/inv": "not ours"}
			for i, key := range keys {
				store.put(folder+"/in/"+key, order(strconv.Itoa(i)), false)
				want[key+".csv"] = fmt.Sprintf("%snone,Netherlands,%d\n", header, i)
			}
			args := []string{"--map", folder + "/maps/what?#.toml", "--input", folder + "/in/**", "--output", output}
			expectArgs(t, args, statusDone, fmt.Sprint("files converted: ", len(keys)))
			expectFiles(t, output, want)

			store.put(folder+"/in/50%.xml", "<Order>", false)
			expectArgs(t, args, statusRejects, "rejects: 1")
			got := under(t, output)
			if got["50%.xml.csv"] != "" || !strings.Contains(got["_rejects/50%.xml.jsonl"], folder+"/in/50%.xml") {
				t.Errorf("after a file was spoilt: %v", got)
			}
		})
	}
}

func TestAPatternMeansTheSameEverywhere(t *testing.T) {
	files := map[string]string{}
	for name := range strings.FieldsSeq("a1.xml a2.xml a3.xml a!.xml a12.xml aé.xml a[1].xml a/.x a/b/c.xml d1/x.xml {g}.xml") {
		files["in/"+name] = ""
	}
	inNewFolder(t, files)
	for _, root := range []string{"", "./", "s3://patterns/", "gs://patterns/"} {
		for name := range files {
			store.put(root+name, "", false)
		}
		for pattern, want := range map[string]string{
			"a?.xml":      "a!.xml a1.xml a2.xml a3.xml aé.xml",
			"a??.xml":     "a12.xml",
			"a?b/c.xml":   "",
			"a[12].xml":   "a1.xml a2.xml",
			"a[2-9]*":     "a2.xml a3.xml",
			"a[!12].xml":  "a!.xml a3.xml aé.xml",
			"a[^12].xml":  "a!.xml a3.xml aé.xml",
			"a[!1]b/*":    "",
			"a[[]1].xml":  "a[1].xml",
			"d?/*.xml":    "d1/x.xml",
			"{g}*":        "{g}.xml",
			"a1.xml":      "a1.xml",
			"a1":          "",
			"**/[cx].xml": "a/b/c.xml d1/x.xml",
			"**/a1.xml":   "a1.xml",
			"a/**.xml":    "a/b/c.xml",
		} {
			got, err := glob(t.Context(), root+"in/"+pattern)
			for i, path := range got {
				_, got[i], _ = strings.Cut(path, "in/")
			}
			if diff := cmp.Diff(want, strings.Join(slices.Sorted(slices.Values(got)), " ")); diff != "" || err != nil {
				t.Errorf("%sin/%s: %v\n%s", root, pattern, err, diff)
			}
		}
	}
}

func TestAKeyThatLooksLikeAPattern(t *testing.T) {
	const key = "s3://literal/report[1].xml"
	store.put(key, "", false)
	for _, pattern := range []string{key, `s3://literal/report\[1\].xml`} {
		if got, err := glob(t.Context(), pattern); !slices.Equal(got, []string{key}) {
			t.Errorf("%s matches %v, %v", pattern, got, err)
		}
	}
}
