"""The versions that are declared, and those that are tested, agree."""

import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.version import Version

from umpire_pipeline_tests.support import CHECKOUT

PROJECT = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
LINUX = {"sys_platform": "linux", "platform_machine": "x86_64"}
INTEL_MAC = {"sys_platform": "darwin", "platform_machine": "x86_64"}
ARM_MAC = {"sys_platform": "darwin", "platform_machine": "arm64"}


def wanted_on(system, lines):
    return [each for each in map(Requirement, lines) if not each.marker or each.marker.evaluate(system)]


def pins(file, system):
    lines = (CHECKOUT / file).read_text(encoding="utf-8").splitlines()
    wanted = wanted_on(system, (line for line in lines if line and not line.startswith("#")))
    assert len({each.name for each in wanted}) == len(wanted)
    return {each.name: Version(str(each.specifier).removeprefix("==")) for each in wanted}


def test_the_lowest_versions_tested_are_the_floors():
    floors = {
        each.name: Version(bound.version)
        for each in wanted_on(LINUX, PROJECT["dependencies"])
        for bound in each.specifier
        if bound.operator == ">="
    }
    lowest = pins("constraints-lowest.txt", LINUX)
    assert "pandas" in floors
    assert {name: lowest.get(name) for name in floors} == floors


@pytest.mark.parametrize("file", ["constraints.txt", "constraints-lowest.txt"])
@pytest.mark.parametrize("system", [LINUX, INTEL_MAC, ARM_MAC], ids=["Linux", "Intel Mac", "Arm Mac"])
def test_each_dependency_is_pinned_within_its_range(file, system):
    pinned, declared = pins(file, system), wanted_on(system, PROJECT["dependencies"])
    assert [str(each) for each in declared if each.name not in pinned or pinned[each.name] not in each.specifier] == []
