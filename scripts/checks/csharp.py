#!/usr/bin/env python3
"""The C# client must pass its tests on .NET and on Mono, make little garbage, and pack.

The examples are built outside the checkout against the NuGet package, and the sources of the Unity
package are compiled by themselves. `scripts/verify csharp` provides the tools.
"""

import json
import os
import re
import secrets
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from harness import ROOT, Checks, Command, argument_parser, conclude, output_of, serving

SCENARIO = ["demo", "--mode=domination"]
CLIENT = ROOT / "clients/csharp"
PACKAGES = ROOT / "build/csharp/package/release"
TESTS = ROOT / "build/csharp/bin/Enfilade.Tests/release/Enfilade.Tests.dll"
# Unity's Mono has this collector.
RUNTIMES = ["dotnet", "mono-boehm"]
# A megabyte a minute, at 60 frames a second.
MOST_BYTES_A_FRAME = 1e6 / 3600
PATIENCE_SECONDS = 600
# What Unity makes of the package's asmdef and csc.rsp.
UNITY_PROJECT = """<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <TargetFramework>netstandard2.1</TargetFramework>
    <LangVersion>9</LangVersion>
    <TreatWarningsAsErrors>true</TreatWarningsAsErrors>
    <CompilerResponseFile>package/Runtime/csc.rsp</CompilerResponseFile>
  </PropertyGroup>
  <ItemGroup><PackageReference Include="Google.Protobuf" Version="3.21.12" /></ItemGroup>
</Project>
"""


def dotnet(*arguments: str | Path) -> None:
    subprocess.run(["dotnet", *arguments, "--configuration=Release", "-v:quiet"], check=True)


def trust_new_certificate(folder: Path) -> Command:
    """Only this check's own processes trust it. Gives the server's flags."""
    certificate, key = folder / "certificate.pem", folder / "key.pem"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1"
    request += " -addext subjectAltName=IP:127.0.0.1"
    output_of([*request.split(), "-out", certificate, "-keyout", key], stderr=subprocess.PIPE)
    os.environ["SSL_CERT_FILE"] = str(certificate)  # For .NET.
    os.environ["XDG_CONFIG_HOME"] = str(folder)  # Where Mono keeps a user's certificates.
    output_of(["cert-sync", "--user", certificate])
    return ["--tls-cert", certificate, "--tls-key", key]


def bytes_a_frame(runtime: str, address: str) -> float:
    unswept = os.environ | {"GC_DONT_GC": "1"}
    command: Command = [runtime, TESTS, "allocation", address]
    output = output_of(command, env=unswept, timeout=PATIENCE_SECONDS)
    figures = json.JSONDecoder().raw_decode(output)[0]  # Mono may add a line as it exits.
    print(runtime, address, figures, flush=True)
    return float(figures["bytes_a_frame"])


def try_runtime(runtime: str, serve: Command, tls: Command) -> Checks:
    with serving([*serve, *tls]) as server:
        bytes_a_frame(runtime, f"https://{server.http}")
    with serving(serve) as server:
        garbage = bytes_a_frame(runtime, f"http://{server.http}")
        command: Command = [runtime, TESTS, "test", server.http]
        tests = subprocess.run(command, check=False, timeout=PATIENCE_SECONDS)
    return {
        f"the tests pass on {runtime}": tests.returncode == 0,
        f"a player makes little garbage on {runtime}": garbage < MOST_BYTES_A_FRAME,
    }


def build_example(name: str, folder: Path) -> Command:
    feeds = f"{os.environ['RESTORESOURCES']}%3B{PACKAGES}"
    # A cache of its own, or an earlier package of this version would be taken.
    cache = folder / "packages"
    dotnet("build", folder / name, f"-p:RestoreSources={feeds}", f"-p:RestorePackagesPath={cache}")
    return ["dotnet", folder / name / f"bin/Release/net8.0/{name}.dll"]


def number_before(word: str, command: Command, role: str) -> int:
    """Runs an example with a role's token, and reads a figure from its last words."""
    token = {"ENFILADE_TOKEN": os.environ[f"ENFILADE_{role}_TOKEN"]}
    output = output_of(command, env=os.environ | token, timeout=PATIENCE_SECONDS)
    print(output, end="", flush=True)
    return int(re.findall(rf"(\d+) {word}", output)[-1])


def try_nuget_package(serve: Command, folder: Path) -> Checks:
    dotnet("pack", CLIENT / "src", "--no-build")
    shutil.copytree(CLIENT / "examples", folder)
    bot, host_game = build_example("Bot", folder), build_example("HostGame", folder)
    with serving(serve) as server:
        shots = number_before("shots", [*bot, server.http, "30"], "PLAYER")
        kills = number_before("kills", [*host_game, server.http], "DIRECTOR")
    return {
        "from the NuGet package, a bot fights": shots > 0,
        "from the NuGet package, a puppet kills a guard": kills > 0,
    }


def try_unity_package(folder: Path) -> Checks:
    with tarfile.open(output_of([CLIENT / "unity/pack.py", PACKAGES]).strip()) as archive:
        archive.extractall(folder)
    assets = [path for path in (folder / "package").rglob("*") if path.suffix != ".meta"]
    (folder / "Unity.csproj").write_text(UNITY_PROJECT)
    dotnet("build", folder)
    version = json.loads((folder / "package/package.json").read_text())["version"]
    return {
        "the Unity package has the client": any(folder.glob("bin/Release/*/Unity.dll"))
        and {"Player.cs", "Snapshots.cs", "Enfilade.asmdef"} <= {path.name for path in assets},
        "each of its assets has a .meta": all(Path(f"{path}.meta").exists() for path in assets),
        "both packages have the project's version": (
            PACKAGES / f"Enfilade.{version}.nupkg"
        ).exists()
        and f"project(enfilade VERSION {version} " in (ROOT / "CMakeLists.txt").read_text(),
    }


def main() -> int:
    serve = [argument_parser(__doc__).parse_args().bin / "enfilade", "serve", *SCENARIO]
    for role in ("PLAYER", "DIRECTOR"):
        os.environ[f"ENFILADE_{role}_TOKEN"] = secrets.token_hex(16)
    shutil.rmtree(PACKAGES, ignore_errors=True)
    # In the checkout, a build runs the analyzers too.
    for project in ("tests", "examples/Bot", "examples/HostGame"):
        dotnet("build", CLIENT / project)
    checks: Checks = {}
    with tempfile.TemporaryDirectory() as scratch:
        tls = trust_new_certificate(Path(scratch))
        for runtime in RUNTIMES:
            checks |= try_runtime(runtime, serve, tls)
        checks |= try_nuget_package(serve, Path(scratch) / "examples")
        checks |= try_unity_package(Path(scratch) / "unity")
    return conclude(checks)


if __name__ == "__main__":
    sys.exit(main())
