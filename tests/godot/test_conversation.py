import re
import socket
from pathlib import Path

import pytest

from tests.godot.model_server import model_server


def suite_for(server, name="conversation"):
    """One script, as a browser is given only one."""
    base, own = (Path(__file__).with_name(f"{n}.gd").read_text("utf-8") for n in ("talking", name))
    source = base + own.removeprefix('extends "talking.gd"')
    return source.replace("SERVER_URL", server.url).replace("DEAD_URL", server.dead_url)


def bodies(server, how):
    return [body for path, _, body in server.requests if path.startswith(f"/{how}/") and body]


def check_requests(server):
    good = [each for each in server.requests if each[0].startswith("/good")]
    assert {each[:2] for each in good} == {("/good/v1/chat/completions", "Bearer test-key")}
    reading, first, _, second = (body for _, _, body in good)
    schema = reading["response_format"]["json_schema"]["schema"]
    assert "ask_on_date" in schema["properties"]["activity"]["enum"]
    assert "berries" in schema["properties"]["gift"]["enum"]
    assert (first["model"], first["stream"]) == ("tiny", True)
    assert first["messages"][0] == second["messages"][0]
    assert [each["role"] for each in second["messages"]] == ["system", "user", "assistant", "user"]
    assert "Say no in your own words" in second["messages"][-1]["content"]
    assert "Tiene un gato, Nube" in second["messages"][-1]["content"]
    assert "You do not have that to give" in bodies(server, "gifts")[1]["messages"][-1]["content"]


def check_what_servers_were_asked(server):
    for how in "fussy", "grammar":
        assert ["response_format" in each for each in bodies(server, how)] == [True] + [False] * 4
    assert [each["stream"] for each in bodies(server, "unstreamed")] == [False, False]
    thinks = [
        (e.get("reasoning_effort"), "response_format" in e) for e in bodies(server, "old_ollama")
    ]
    assert thinks == [("none", True), (None, True), (None, True)]
    assert "/abandoned/v1/chat/completions" in server.hung_up


def test_whole_conversations_with_a_server_that_misbehaves(project):
    with model_server() as server:
        output = project.run_script(suite_for(server), timeout=300)
    check_requests(server)
    assert "test-key" not in output


def test_each_shape_of_answer_and_of_failure(project):
    with model_server() as server:
        output = project.run_script(suite_for(server, "servers"), timeout=300)
    check_what_servers_were_asked(server)
    assert "test-key" not in output


@pytest.mark.parametrize("name", ["turns", "chat_box", "model_settings", "nobody_who"])
def test_in_godot(project, name):
    with model_server() as server:
        assert "test-key" not in project.run_script(suite_for(server, name), timeout=300)


def test_an_answer_is_whole_though_a_secure_connection_closes_before_it_is_read(project):
    project.run_script("""
        var key := Crypto.new().generate_rsa(2048)
        var certificate := Crypto.new().generate_self_signed_certificate(
            key, "CN=localhost,O=Test,C=GB", "20200101000000", "20990101000000"
        )
        same([certificate.save("res://server.crt"), key.save("res://server.key")], [OK, OK])
    """)
    project.configure({"network/tls/certificate_bundle_override": "res://server.crt"})
    with model_server(project.path / "server.crt") as server:
        project.run_script(f"""
            Heartstrings.add_character("mira")
            var talk := HeartstringsConversation.new()
            talk.character_id = "mira"
            talk.model_reads = false
            talk.address = "https://localhost:{server.server_port}/closes"
            add_child(talk)
            var ends := record(talk, ["replied", "failed"])
            talk.say("Sing")
            while talk.is_busy():
                await frames()
                OS.delay_msec(100)
            same(ends, [["replied", "la ".repeat(150).strip_edges()]])
        """)


def test_a_local_server_that_never_answers_a_handshake_is_not_called_slow(project):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        project.run_script(f"""
            Heartstrings.add_character("mira")
            var talk := HeartstringsConversation.new()
            talk.character_id = "mira"
            talk.timeout = 0.5
            talk.address = "https://127.0.0.1:{silent.getsockname()[1]}"
            add_child(talk)
            talk.say("Hello")
            check("usually needs http://" in await talk.failed)
        """)


def test_the_model_is_told_the_language_that_the_game_is_played_in(project):
    with model_server() as server:
        project.run_script(f"""
            Heartstrings.add_character("mira")
            var talk := HeartstringsConversation.new()
            talk.character_id = "mira"
            talk.model_reads = false
            talk.address = "{server.url}/good/v1"
            add_child(talk)
            var japanese := Translation.new()
            japanese.locale = "ja"
            for locale: String in ["en", "ja", "fr"]:
                TranslationServer.set_locale(locale)
                talk.say("Hello")
                await talk.replied
                TranslationServer.add_translation(japanese)
        """)
    systems = [body["messages"][0]["content"] for _, _, body in server.requests]
    told = [re.findall(r"played in the language \W(\w+)", each) for each in systems]
    # The game has no French, so a French player is reading English.
    assert told == [[], ["Japanese"], ["English"]]
