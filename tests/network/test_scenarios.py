import gzip
import json
import re

import pytest
import yaml

from ranloom import InputError, load_scenario
from ranloom.network.scenario import built_in_names, scenario_text


@pytest.mark.parametrize("name", built_in_names())
def test_a_printed_scenario_loads_as_the_same_scenario(name, tmp_path):
    scenario = load_scenario(name)
    for text in (scenario_text(name), scenario.to_yaml(), scenario.to_yaml(defaults=False)):
        (tmp_path / "copy.yaml").write_text(text)
        assert load_scenario(tmp_path / "copy.yaml").model_dump() == scenario.model_dump()


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ("traffic.lod=2", "traffic.lod: unknown key. Did you mean 'load'"),
        (
            "carriers.lte.bandwidth_mhz=-5",
            "carriers.lte.bandwidth_mhz: input should be greater than 0",
        ),
        ("radio.scheduler=round_robbin", "Did you mean 'round_robin'"),
        ("cells.mid.carrier=n87", "cells.mid.carrier: unknown name 'n87'. Did you mean 'n78'"),
        ("slices.vidoe.deadline_ms=5", "Did you mean 'video'"),
        ("ues.video.count=1000000000", "ues.video.count: input should be less than"),
        ("traffic.load=.nan", "traffic.load: input should be a finite number"),
        ("traffic.load=1,2", "give one value"),
        ("traffic={load: 1,500}", "traffic.load: write 1500, or 1.500"),
        ("traffic.load=true", "traffic.load: must be a number"),
        ("carriers.lte.prbs=275", "carriers.lte.prbs: 275 do not fit"),
        ("traffic.load", "write key=value"),
        ("connections.5=[lte]", "must be a position from 0 to 1"),
        ("slices.video.sd=000010", "write 10 if it is decimal, or 0x000010"),
        ("seed=!!bool x", "does not fit its !!tag"),
        ("version=2", "version: unknown value '2'"),
    ],
)
def test_a_bad_value_names_its_field(change, expected):
    with pytest.raises(InputError) as error:
        load_scenario("hetnet", [change])
    assert expected in str(error.value)


def test_changing_one_use_of_an_alias_leaves_the_others():
    scenario = load_scenario("hetnet", {"ues.video.regions.0.radius_m": 50})
    assert scenario.ues["video"].regions[0].radius_m == 50
    assert scenario.ues["voice"].regions[0].radius_m == 300


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_in_other_case_is_the_same(encoding, tmp_path):
    text = scenario_text("testbed").replace("carriers:", "Carriers:").replace("poisson", "Poisson")
    (tmp_path / "lab.yaml").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert (
        load_scenario(tmp_path / "lab.yaml").model_dump() == load_scenario("testbed").model_dump()
    )


def test_a_file_gzipped_in_windows_1252_or_as_json_is_the_same(tmp_path):
    lab = load_scenario("testbed", name="lab", description="Sèvres")
    text = (
        scenario_text("testbed")
        .replace("name: testbed", "")
        .replace("scs_khz: 30", "scs_khz: 30.0")
    )
    text = re.sub("description: .*", "description:\N{NO-BREAK SPACE}Sèvres", text)
    (tmp_path / "lab.yaml.gz").write_bytes(gzip.compress(text.encode("cp1252")))
    assert load_scenario(tmp_path / "lab.yaml.gz") == lab
    lab = load_scenario(lab, description="\N{ANTENNA WITH BARS}")
    (tmp_path / "lab.json").write_text(json.dumps(lab.model_dump(mode="json"), indent="\t"))
    assert load_scenario(tmp_path / "lab.json") == lab


@pytest.mark.parametrize("name", built_in_names())
def test_a_file_with_decimal_commas_is_the_same(name, tmp_path):
    # Three decimals could be thousands, and in a list a comma separates.
    text = re.sub(r"(?<=: )(-?\d+)\.(\d\d?)\b", r"\1,\2", scenario_text(name))
    (tmp_path / "lab.yaml").write_text(text)
    assert load_scenario(tmp_path / "lab.yaml").model_dump() == load_scenario(name).model_dump()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("traffic={load: 1,5, start_hour: 2,5}", "traffic={load: 1.5, start_hour: 2.5}"),
        ("traffic={load: 0,125}", "traffic={load: 0.125}"),
        ("cells.gnb.power_dbm=\N{MINUS SIGN}5", "cells.gnb.power_dbm=-5"),
        ("traffic.start_hour=18:30", "traffic.start_hour=18.5"),
        ("apps=slicing, sleep", "apps=[slicing, sleep]"),
        ("ues.phone.slices=urllc", "ues.phone.slices=[urllc]"),
    ],
)
def test_a_value_as_people_type_it_is_the_one_that_they_mean(typed, meant):
    assert load_scenario("testbed", [typed]) == load_scenario("testbed", [meant])


def test_a_key_that_overrides_a_merged_one_is_not_repeated():
    text = "{a: &a {count: 1}, b: &b {<<: *a, count: 2}, c: {<<: *b}}"
    assert load_scenario("testbed", [f"ues={text}"]).ues["c"].count == 2


def test_leading_zeros_are_not_octal():
    scenario = load_scenario("testbed", ["slices.embb.plmn=00101", "ues.phone.count=010"])
    assert (scenario.slices["embb"].plmn, scenario.ues["phone"].count) == ("00101", 10)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "a: &a0 [1, 1]\n" + "".join(f"k{n}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)),
            "aliases",
        ),
        (f"a: &long {'x' * 10**5}\nprofile: [{'*long, ' * 10**4}]", "aliases"),
        (
            "profile: [&a0 [x], " + "".join(f"&a{n + 1} [*a{n}], " for n in range(999)) + "]",
            "levels",
        ),
        ("```yaml\nseed: 1", "in '```yaml'"),
        ("radio:\n\tneighbours: 1", "not tabs"),
        ("a: &loop [*loop]", "aliases"),
        ("[" * 10_000, "nesting|levels"),
        ("seed: 1\nseed: 2", "'seed' is given twice"),
        ("cells:\n  1: {}\n  1:", "'1' is given twice"),
        ("1: 2\n1:", "'1' is given twice"),
        ("{1: 2, 1}", "'1' is given twice"),
        ("seed: [1\nname: x", "line 2"),
        ("- just\n- a list", "YAML mapping"),
        ("", "YAML mapping"),
    ],
    ids=range(14),
)
def test_a_malformed_file_is_refused_with_its_cause(text, expected, tmp_path):
    (tmp_path / "bad.yaml").write_text(text)
    with pytest.raises(InputError, match=expected):
        load_scenario(tmp_path / "bad.yaml")


def test_traffic_files_and_apps_are_found_beside_the_scenario(tmp_path):
    values = yaml.safe_load(scenario_text("testbed").replace("traffic:", "Traffic:")) | {
        "Traffic": {"Files": "logs"},
        "apps": ["a.py:A", "sleep"],
    }
    (tmp_path / "lab.yaml").write_text(yaml.safe_dump(values))
    assert load_scenario(tmp_path / "lab.yaml").traffic.files == str(tmp_path / "logs")
    assert load_scenario(tmp_path / "lab.yaml").apps == [f"{tmp_path}/a.py:A", "sleep"]


@pytest.mark.parametrize(("text", "sd"), [("10", 10), ("0x10", 16), ("00000A", 10), ("000001", 1)])
def test_a_slice_differentiator_may_be_hexadecimal(text, sd):
    assert load_scenario("hetnet", [f"slices.video.sd={text}"]).slices["video"].sd == sd


def test_changing_one_key_of_a_host_leaves_its_others():
    usual = load_scenario("hetnet").controller.du.model_dump()
    changed = load_scenario("hetnet", ["controller.du.cores=4"]).controller.du
    assert changed.model_dump() == usual | {"cores": 4}
