"""`zandar install`, only ever on stand-in trees."""

import itertools
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from hal.build import Build
from hardware import system
from hardware.install import environment, plan
from hardware.install.target import InstallError, Target, run

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the installer is for Linux")

CONFIG = "auto_initramfs=1\r\ndtoverlay=hifiberry-dac\r\n[cm4]\r\notg_mode=1\r\n"
CMDLINE = "console=serial0,115200 console=tty1 root=PARTUUID=1234abcd-02 rootwait\n"
FSTAB = (
    "PARTUUID=1234abcd-01  /boot/firmware  vfat  defaults  0  2\nPARTUUID=1234abcd-02 / ext4 defaults 0 1\n"
)
PACKAGES = ["dpkg", "libasound2t64", "libglib2.0-0t64", "overlayroot"]
ACCOUNTS = ("passwd", "group", "shadow", "gshadow", ".pwd.lock")
RELEASED = Path(__file__).parent / "released"
OWN_FILES = environment._own_files


def status(packages, architecture="arm64"):
    return "".join(
        f"Package: {name}\nStatus: install ok installed\nArchitecture: {architecture}\n\n"
        for name in packages
    )


@pytest.fixture
def root(tmp_path):
    for name, text in {
        "boot/firmware/config.txt": CONFIG,
        "boot/firmware/cmdline.txt": CMDLINE,
        "etc/fstab": FSTAB,
        "etc/rpi-issue": "Raspberry Pi reference\n",
        "etc/passwd": "root:x:0:0::/root:/bin/bash\n",
        "etc/group": "root:x:0:\naudio:x:29:\n",
        "usr/lib/os-release": "VERSION_CODENAME=trixie\n",
        "var/lib/dpkg/status": status(PACKAGES),
    }.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(text.encode())
    return tmp_path


@pytest.fixture(autouse=True)
def pip(mocker):
    return mocker.patch("hardware.install.environment.run")


@pytest.fixture(autouse=True)
def own_files(mocker):
    """One file in place of all of them."""
    return mocker.patch("hardware.install.environment._own_files", return_value=[("zandar/cli.py", b"a = 1")])


@pytest.fixture
def install(run_command, root, program):
    program("systemd-sysusers", "systemd")
    return lambda *options: run_command("install", "--root", root, *options)


def contents(root):
    return {
        str(path.relative_to(root)): path.readlink() if path.is_symlink() else path.read_bytes()
        for path in root.rglob("*")
        if path.is_symlink() or path.is_file()
    }


def test_it_sets_up_the_service_its_user_and_the_boot_files(install, root):
    result = install()
    after = contents(root)

    assert (result.exit_code, result.stderr) == (0, "")
    assert "--read-only" in result.stdout
    for place, text in system.files(system.PI_OS_HOME, Build().descriptions.values()).items():
        assert after[str(place)[1:]] == text.encode()
    for place, unit in system.links().items():
        assert after[str(place)[1:]] == unit
    assert b"audio:x:29:zandar\n" in after["etc/group"]
    assert b"sdmode-pin=16\r\n" in after["boot/firmware/config.txt"]
    assert after["boot/firmware/config.txt.before-zandar"] == CONFIG.encode()
    assert after["boot/firmware/cmdline.txt.before-zandar"] == CMDLINE.encode()
    assert after["boot/firmware/cmdline.txt"] == CMDLINE.partition(" ")[2].encode()
    assert after["etc/fstab"] == FSTAB.encode()
    assert (root / "boot/firmware/zandar").is_dir()


def configure(root, text):
    (root / "boot/firmware/zandar").mkdir(exist_ok=True)
    (root / "boot/firmware/zandar/zandar.toml").write_text(text)


@pytest.mark.parametrize("earlier", [None, [], ["--read-only"]])
def test_with_no_reader_the_uart_and_console_are_the_owners(install, root, earlier):
    if earlier is not None:
        install(*earlier)
    configure(root, 'reader = "none"')
    assert install().exit_code == 0
    after = contents(root)

    assert after["boot/firmware/cmdline.txt"].decode() == ("overlayroot=tmpfs " if earlier else "") + CMDLINE
    assert not re.search(b"uart|-bt", after["boot/firmware/config.txt"])
    assert b"tty" not in after["etc/udev/rules.d/70-zandar.rules"]
    assert not [name for name in after if ".service.d/" in name]
    assert install().stdout == "Nothing to change.\n"
    install("--undo")
    assert (root / "boot/firmware/cmdline.txt").read_text() == CMDLINE


def test_a_bad_setting_is_reported_and_spares_the_good_ones(install, root):
    configure(root, 'reader = "pn533"\nball = "rgb"\n')
    result = install()
    after = contents(root)

    assert (result.exit_code, "zandar.toml, line 1" in result.stderr) == (0, True)
    assert b"disable-bt" in after["boot/firmware/config.txt"]
    assert b"spi" not in after["boot/firmware/config.txt"] + after["etc/modules-load.d/zandar.conf"]


def test_an_update_puts_the_user_in_a_group_that_it_lacks(install, root):
    install()
    (root / "etc/group").write_text((root / "etc/group").read_text().replace("29:zandar", "29:pi"))
    install()

    assert "audio:x:29:pi,zandar\n" in (root / "etc/group").read_text()


def test_a_dry_run_shows_the_same_changes_and_makes_none(install, root, pip):
    before = contents(root)
    *shown, _ = install("--dry-run").stdout.splitlines()

    assert (contents(root), pip.called) == (before, False)
    assert {"    -dtoverlay=hifiberry-dac", "    +dtparam=spi=on"} <= set(shown)
    assert install().stdout.splitlines()[: len(shown)] == shown


@pytest.mark.parametrize("again", [[], ["--read-only"]])
def test_a_second_run_changes_nothing(install, root, again):
    assert "findmnt /" in install("--read-only").stdout
    before = contents(root)

    assert install(*again).stdout == "Nothing to change.\n"
    assert contents(root) == before
    assert before["boot/firmware/cmdline.txt"].startswith(b"overlayroot=tmpfs ")
    assert b"vfat  defaults,ro  0" in before["etc/fstab"]


def test_an_update_replaces_only_the_program(install, root, own_files):
    install()
    (root / "boot/firmware/zandar/disks.csv").write_text("mine")
    before = contents(root)
    own_files.return_value = [("zandar/new.py", b"")]
    install()

    changed = {name for name, _ in before.items() ^ contents(root).items()}
    assert all(name.startswith("opt/zandar/") for name in changed)
    assert [file.name for file in root.glob("opt/**/*.py")] == ["new.py"]


def test_a_failed_update_leaves_the_old_program(install, root, own_files, pip):
    install()
    before = contents(root)
    own_files.return_value = []
    pip.side_effect = InstallError("No network.")
    result = install()

    assert (result.exit_code, result.stderr) == (1, "Error: No network.\n")
    assert contents(root) == before


def test_undo_leaves_the_home_folder_and_the_owners_later_lines(install, root):
    expected = contents(root)
    install()
    install("--read-only")
    for name in ("boot/firmware/zandar/disks.csv", "boot/firmware/config.txt"):
        with (root / name).open("ab") as file:
            file.write(b"later\r\n")
    expected["boot/firmware/zandar/disks.csv"] = b"later\r\n"
    expected["boot/firmware/config.txt"] += b"[all]\r\nlater\r\n"

    assert install("--undo").exit_code == 0
    differing = {name for name, _ in expected.items() ^ contents(root).items()}
    assert {name.rstrip("-") for name in differing} <= {f"etc/{name}" for name in ACCOUNTS}
    assert install("--undo").stdout == "Nothing to change.\n"


def test_the_service_can_read_it_whatever_the_umask(install, root):
    umask = os.umask(0o077)
    try:
        install()
    finally:
        os.umask(umask)

    assert all(path.lstat().st_mode & 0o004 for path in root.glob("opt/**/*"))


@pytest.mark.parametrize(
    ("name", "text", "exit_code", "words"),
    [
        ("etc/rpi-issue", None, 2, "is not Raspberry Pi OS"),
        ("usr/lib/os-release", "VERSION_CODENAME=bullseye", 2, "is not bookworm or trixie"),
        ("var/lib/dpkg/status", status(PACKAGES, "armhf"), 2, "not a 64-bit system"),
        ("boot/firmware/config.txt", None, 2, "Mount the SD card's boot partition"),
        ("var/lib/dpkg/status", status(PACKAGES[:-1]), 1, "sudo apt install overlayroot"),
        ("boot/firmware/config.txt", "#auto_initramfs=1", 1, "Add auto_initramfs=1"),
        ("etc/fstab", "", 1, "has no line for /boot/firmware"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_an_unfit_tree_is_refused_untouched(install, root, name, text, exit_code, words):
    (root / name).unlink() if text is None else (root / name).write_text(text)
    before = contents(root)
    result = install("--read-only")

    (line,) = result.stderr.splitlines()
    assert words in line
    assert (result.exit_code, contents(root)) == (exit_code, before)


def test_a_link_out_of_the_tree_is_not_followed(install, root, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside")
    (root / "etc/systemd").symlink_to(outside)

    assert "leads it out of" in install().stderr
    assert not list(outside.iterdir())


def test_a_full_sd_card_keeps_its_files(install, root, mocker):
    install()
    before = contents(root)
    mocker.patch("os.fsync", side_effect=OSError(28, "No space left on device"))
    result = install("--undo")

    assert (result.exit_code, contents(root)) == (1, before)
    assert "No space left on device. Check" in result.stderr


def test_a_download_that_fills_the_sd_card_does_not_blame_the_network(install, pip):
    script = "echo 'OSError: [Errno 28] No space left on device' >&2; echo cleaning up >&2; exit 2"
    pip.side_effect = lambda *_, **options: run("sh", "-c", script, **options)
    result = install()

    assert (result.exit_code, "network" in result.stderr) == (1, False)
    assert "No space left on device. Check what fills the SD card" in result.stderr


def test_an_overlay_whose_pins_are_unknown_is_named_and_stays(install, root):
    text = "dtoverlay=vc4-kms-v3d\ndtoverlay=gc9a01\ndtoverlay=w1-gpio\ninclude more.txt\n"
    (root / "boot/firmware/config.txt").write_text(text)

    assert re.findall(r"line (\d): '(.*)' may take", install().stdout) == [
        ("2", "dtoverlay=gc9a01"),
        ("4", "include more.txt"),
    ]
    assert (root / "boot/firmware/config.txt").read_text().startswith(text)


def test_an_overlay_that_the_owner_turns_on_later_outlasts_an_undo(install, root):
    cmdline = root / "boot/firmware/cmdline.txt"
    install()
    cmdline.write_text("overlayroot=tmpfs " + cmdline.read_text())
    install("--read-only")
    install("--undo")

    assert cmdline.read_text() == "overlayroot=tmpfs " + CMDLINE


def test_a_private_linked_fstab_stays_so(install, root):
    real = (root / "etc/fstab").rename(root / "etc/fstab.real")
    real.chmod(0o600)
    (root / "etc/fstab").symlink_to("fstab.real")
    install("--read-only")

    assert "defaults,ro" in real.read_text()
    assert [file.stat().st_mode & 0o777 for file in root.glob("etc/fstab*")] == [0o600] * 3


def test_a_file_that_links_out_of_the_tree_is_not_edited(install, root, tmp_path_factory):
    outside = (root / "etc/fstab").rename(tmp_path_factory.mktemp("outside") / "fstab")
    (root / "etc/fstab").symlink_to(outside)

    assert "leads it out of" in install("--read-only").stderr
    assert outside.read_text() == FSTAB


def is_killed(step, command):
    """Runs it in a child that dies, with no cleaning up, just before that change to a folder."""
    if not (child := os.fork()):
        steps = itertools.count()
        events = ("os.rename", "os.remove", "os.rmdir", "os.symlink")
        sys.addaudithook(lambda event, _: event in events and next(steps) == step and os._exit(9))
        try:
            command()
        finally:
            os._exit(0)
    return os.waitpid(child, 0)[1] != 0


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("stride", [9, pytest.param(1, marks=pytest.mark.slow)])
@pytest.mark.parametrize("then", ["--undo", "--read-only"])
@pytest.mark.parametrize("killed", ["--read-only", "--undo"])
def test_a_kill_at_any_step_leaves_nothing_behind(install, root, killed, then, stride):
    def after(option):
        assert install(option).exit_code == 0
        return contents(root), set(root.rglob("*"))

    expected = {option: after(option) for option in ("--read-only", "--undo")}
    for step in itertools.count(0, stride):
        install("--undo" if killed == "--read-only" else "--read-only")
        if not is_killed(step, lambda: install(killed)):
            break
        assert after(then) == expected[then], step
    assert step > 20


def test_a_failed_program_is_one_line_with_its_reason():
    with pytest.raises(InstallError, match=r"^sh failed \(no route\)\. Plug it in\.$"):
        run("sh", "-c", "echo noise >&2; echo no route >&2; exit 1", remedy="Plug it in.")


def test_the_environment_holds_the_listed_files(install, root, own_files, mocker):
    own_files.side_effect = OWN_FILES
    mocker.patch("hardware.install.environment.can_compile", return_value=False)
    assert "start slowly" in install().stdout

    site = root / "opt/zandar/lib/python3.13/site-packages"
    assert (site / "zandar_systemd/zandar.service").is_file()
    assert list(site.glob("sounds/clips/*/*.ogg"))
    command = [sys.executable, root / "opt/zandar/bin/zandar", "--version"]
    assert subprocess.run(command, env={"PYTHONPATH": site}, capture_output=True).returncode == 0


@pytest.mark.parametrize("options", [[], ["--read-only"]], ids=["plain", "read-only"])
class TestAfterTheFirstRelease:
    """`released/` is what the installer of commit ac86956 wrote to the stand-in tree.

    `read-only/` has the files that differ with that option, and site-packages is kept as a list of names.
    """

    SITE = "opt/zandar/lib/python3.13/site-packages"

    @pytest.fixture
    def released(self, options):
        links = (line.split(" -> ") for line in (RELEASED / "links.txt").read_text().splitlines())
        return {
            **contents(RELEASED / "plain"),
            **(contents(RELEASED / "read-only") if options else {}),
            **{name: Path(to) for name, to in links},
            **{
                f"{self.SITE}/{name}": b"old" for name in (RELEASED / "site-packages.txt").read_text().split()
            },
        }

    @pytest.fixture
    def original(self, root, released):
        """Lays the release over the tree, and gives the tree's contents from before that."""
        original = contents(root)
        for name, content in released.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).symlink_to(content) if isinstance(content, Path) else (root / name).write_bytes(
                content
            )
        (root / "boot/firmware/zandar").mkdir()
        (root / "boot/firmware/zandar/disks.csv").write_bytes(b"mine")
        return original | {"boot/firmware/zandar/disks.csv": b"mine"}

    @staticmethod
    def system_files(tree):
        accounts = {f"etc/{name}" for name in ACCOUNTS}
        return {
            name: content
            for name, content in tree.items()
            if not name.startswith("opt/") and name.rstrip("-") not in accounts
        }

    @staticmethod
    def with_todays_module_name(tree):
        """The only difference from the release: the module that the saving unit runs has another name."""
        unit = "etc/systemd/system/zandar-save.service"
        return tree | {unit: tree[unit].replace(b"firmware.home.saver ", b"firmware.home.save_service ")}

    def test_the_default_build_gets_the_same_bytes(self, install, root, released, options):
        expected = self.with_todays_module_name(contents(root) | released)
        install(*options)

        assert self.system_files(contents(root)) == self.system_files(expected)

    def test_an_update_replaces_the_program_whole(self, install, root, original, options, own_files, mocker):
        own_files.side_effect = OWN_FILES
        mocker.patch("hardware.install.environment.can_compile", return_value=False)
        expected = self.with_todays_module_name(contents(root))
        assert (root / self.SITE / "bench").is_dir()

        assert install(*options).exit_code == 0
        assert contents(root / self.SITE) == dict(OWN_FILES())
        assert not (root / self.SITE / "bench").exists()
        assert self.system_files(contents(root)) == self.system_files(expected)

    @pytest.mark.parametrize("updated", [False, True])
    def test_undo_gives_back_the_original(self, install, root, original, options, updated):
        if updated:
            install(*options)

        assert install("--undo").exit_code == 0
        assert self.system_files(contents(root)) == self.system_files(original)
        assert not list((root / "opt").iterdir())


class TestOnThePiItself:
    """The stand-in is taken for the running system, and no program is really run."""

    @pytest.fixture
    def ran(self, mocker):
        mocker.patch("os.geteuid", return_value=0)
        run = mocker.patch("hardware.install.plan.run")
        return lambda: [" ".join(call.args) for call in run.call_args_list]

    @pytest.fixture
    def carry_out(self, root, ran):
        def go(planner, *args):
            target = Target(root)
            target.is_running = True
            plan.carry_out(target, list(planner(target, *args)), print)

        return go

    def test_missing_packages_are_fetched_and_a_read_only_boot_is_put_back(
        self, root, carry_out, ran, mocker
    ):
        (root / "var/lib/dpkg/status").write_text(status(["dpkg", "libglib2.0-0t64"]))
        mocker.patch("os.statvfs").return_value.f_flag = os.ST_RDONLY
        carry_out(plan.install, Build(), True)

        assert ran() == [
            "mount -o remount,rw /boot/firmware",
            "apt-get update",
            "apt-get install --yes libasound2t64 overlayroot",
            f"systemd-sysusers --root={root} zandar.conf",
            "update-initramfs -u -k all",
            "mount -o remount,ro /boot/firmware",
        ]

    def test_the_overlay_is_turned_on_only_once_the_initramfs_can_start_it(self, root, carry_out, ran):
        carry_out(plan.install, Build(), False)
        (root / "etc/passwd").write_text("zandar:x:999:999::/:\n")
        (root / "etc/group").write_text("audio:x:29:zandar\n")
        plan.run.side_effect = InstallError("No room.")
        with pytest.raises(InstallError):
            carry_out(plan.install, Build(), True)

        assert (root / "usr/share/initramfs-tools/modules.d/zandar").read_text() == "overlay\n"
        assert not plan.is_protected(Target(root))

        plan.run.side_effect = None
        carry_out(plan.install, Build(), True)
        carry_out(plan.install, Build(), True)
        assert ran().count("update-initramfs -u -k all") == 2

    def test_undo_stops_the_service_while_the_ball_can_still_be_put_out(self, root, carry_out, ran):
        carry_out(plan.install, Build(), False)
        plan.run.side_effect = lambda *_, **__: (root / "opt/zandar/bin/zandar").stat()
        carry_out(plan.undo)

        assert ran()[-1] == "systemctl stop zandar.service zandar-save.service zandar-save.socket"

    def test_it_refuses_under_the_overlay(self, root, carry_out):
        (root / "proc").mkdir()
        (root / "proc/cmdline").write_text("overlayroot=tmpfs rootwait")

        with pytest.raises(InstallError, match="disable_overlayfs"):
            carry_out(plan.install, Build(), False)

    def test_it_asks_for_sudo(self, carry_out, mocker):
        mocker.patch("os.geteuid", return_value=1000)

        with pytest.raises(InstallError, match="sudo"):
            carry_out(plan.install, Build(), False)
