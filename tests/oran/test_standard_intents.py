import json

import pytest
import yaml
from jsonschema import Draft4Validator, FormatChecker
from referencing import Registry
from referencing.jsonschema import DRAFT4

from ranloom import Goal, InputError, make_twin
from ranloom.controller.fulfilment import Observation
from ranloom.oran.intents import is_standard, standard_intent
from ranloom.oran.intents_report import Standing, handling_function, intent_report
from tests.cli.test_commands import ranloom as command

EXAMPLE = "oran/3gpp/example_intent_energy_throughput.json"
# As the specification's own examples are written.
LOOSE = """
Intent:
  id: Intent_1
  intentExpectation:
    - expectationId: 1
      expectationVerb: Ensure
      expectationObjects:
        - objectType: RAN_SUBNETWORK
          objectInstance: SubNetwork=1,ManagedElement=1,NRCellDU=2
          objectContexts:
            - {contextAttribute: RAT, contextCondition: IS_ALL_OF, contextValueRange: [NR]}
            - contextAttribute: UEGroup
              contextCondition: IS_ALL_OF
              contextValueRange: [{sNssai: {sst: 1, sd: '000002'}}]
      expectationTargets:
        - {targetName: dLLatencyTarget, targetCondition: IS_LESS_THAN, targetValueRange: '12.5'}
      expectationContexts:
        - contextAttribute: TargetAssuranceTime
          contextCondition: IS_EQUAL_TO
          contextValueRange: {startTime: '22:30:00', endTime: '06:00:00'}
"""


def check_valid(shared, schema, document):
    def read(name):
        text = (shared / "oran" / "3gpp" / name).read_text()
        return DRAFT4.create_resource(yaml.load(text, yaml.CSafeLoader))

    Draft4Validator(
        {"$ref": f"TS28312_IntentNrm.yaml#/components/schemas/{schema}"},
        registry=Registry(retrieve=read),
        format_checker=FormatChecker(),
    ).validate(document)


def standard(name="RANEnergyConsumption", condition="IS_LESS_THAN", value=100, **expectation):
    target = {"targetName": name, "targetCondition": condition, "targetValueRange": value}
    whole = {"expectationId": "1", "expectationTargets": [target]} | expectation
    return {"id": "one", "intentExpectations": [whole]}


def within(attribute, value, condition="IS_ALL_OF"):
    context = {"contextAttribute": attribute, "contextCondition": condition}
    return standard(expectationContexts=[context | {"contextValueRange": value}])


@pytest.fixture(scope="module")
def layout():
    return make_twin("hetnet").layout


def test_the_command_reads_the_example_in_our_units(shared):
    (result,) = json.loads(
        command("intent", "--file", shared / EXAMPLE, "--parse-only", "--json").stdout
    )["results"]
    goals = [(goal["metric"], goal["direction"], goal["to"]) for goal in result["goals"]]
    assert goals == [("energy_efficiency", "up", 0.4), ("throughput", "up", 20)]


def test_other_spellings_and_contexts_narrow_a_goal(layout, tmp_path):
    wanted = Goal(
        metric="delay", direction="down", to=12.5, slice="gaming", cell="mid-1", hours=(22.5, 6)
    )
    found = standard_intent(yaml.safe_load(LOOSE), "it", layout)
    assert (found.intent.goals, found.activated) == ((wanted,), False)
    (file := tmp_path / "intent.yaml").write_text(LOOSE)
    said = command("intent", "--file", file, "--scenario", "hetnet", "--parse-only", "--json")
    assert json.loads(said.stdout)["results"][0]["goals"] == [wanted.as_dict()]
    assert not is_standard({"goals": [wanted.as_dict()]})


@pytest.mark.parametrize(
    ("document", "words"),
    [
        (standard("WeakRSRPRatio"), r"Targets\[0\]\.targetName: 'WeakRSRPRatio' is not supported"),
        (standard(condition="IS_GREATER_THAN"), "Choices: IS_LESS_THAN"),
        *((standard(value=bad), "must be a number") for bad in (-1, True, "nan", 10**400, {})),
        (standard(value=[1, 2]), "must hold one number"),
        (standard("DlThptPerUE", "IS_GREATER_THAN", {"maxThpt": 1}), "maxThpt"),
        (standard(expectationTargets=[]), "it has 0 targets"),
        (standard(expectationTargets=[7]), "it needs targetName"),
        (standard(expectationObject={"objectType": "5GC_SubNetwork"}), "not supported"),
        (standard(expectationObject={"objectInstance": "NRCellCU=99"}), "no such cell"),
        (within("CoverageTAC", ["0001"]), "'CoverageTAC' is not supported"),
        (within("RAT", ["NR"], "IS_NOT_ONE_OF"), "not supported"),
        (within("PLMN", [{"mcc": "262", "mnc": "01"}]), "PLMN is 00101"),
        (within("UEGroup", [{"fiveQI": 9}]), "it needs sNssai"),
        (within("UEGroup", [{"sNssai": {"sst": 7}}]), "0 slices have this S-NSSAI"),
        (within("TargetAssuranceTime", {"startTime": "2026-01-01T22:00:00Z"}), "no date"),
    ],
)
def test_what_cannot_be_honoured_is_refused_by_its_place(layout, document, words):
    with pytest.raises(InputError, match=words):
        standard_intent(document, "it", layout)


@pytest.mark.parametrize(
    ("state", "measured", "status"),
    [
        ("met", [0.5, 25], None),
        ("met", [0.5, 15], "DEGRADED"),
        ("degraded", [0.5, 25], "DEGRADED"),
        ("applied", [None, None], "COMPLIANT"),
        ("feasible", [None, None], "SUSPENDED"),
        ("infeasible", [None, None], "FULFILMENTFAILED"),
        ("withdrawn", [0.5, 25], "TERMINATED"),
    ],
)
def test_a_report_is_valid_and_fulfilled_only_as_measured(shared, state, measured, status):
    targets = standard_intent(json.loads((shared / EXAMPLE).read_text()), "it").targets
    standing = Standing(state, "because", state != "infeasible")
    report = intent_report("one", standing, targets, measured, "2026-01-01T00:00:00+00:00")
    check_valid(shared, "IntentReport-Single", report)
    info = report["intentFulfilmentReport"]["intentFulfilmentInfo"]
    assert info.get("notFullfilledState") == status
    assert info["fulfilmentStatus"] == ("NOT_FULFILLED" if status else "FULFILLED")
    (expectation,) = report["intentFulfilmentReport"]["expectationFulfilmentResult"]
    first = expectation["targetFulfilmentResult"][0]
    assert first.get("targetAchievedValue") == (measured[0] and 500_000)


def test_the_capabilities_are_valid(shared):
    check_valid(shared, "IntentHandlingFunction-Single", handling_function())


@pytest.mark.parametrize("profile", ["full", "e2"])
def test_a_rate_for_each_ue_is_measured_while_it_has_data_or_as_a_gnb_tells(profile):
    uplink = {"slices.urllc.uplink": {"model": "poisson", "rate_mbps": 1}}
    twin = make_twin("testbed", uplink, profile=profile)
    (target,) = standard_intent(standard("DlThptPerUE", "IS_GREATER_THAN"), "it").targets
    seen = Observation(target.goal.model_copy(update={"slice": "urllc"}), twin.layout, 1)
    seen.add(report := twin.advance(1))
    if profile == "e2":
        expected = report.ue["throughput_mbps"][-2:].mean()
    else:
        own = [f.slice == "urllc" and not f.uplink for f in twin.layout.flows]
        expected = 8e-6 * sum(report.flow["delivered_bytes"][own]) / sum(report.flow["busy_s"][own])
    assert seen.value == pytest.approx(expected)
