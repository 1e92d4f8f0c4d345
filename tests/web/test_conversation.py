from tests.godot.model_server import model_server
from tests.godot.test_conversation import check_requests, check_what_servers_were_asked, suite_for
from tests.web.browser import Tab


def test_whole_conversations_with_a_server_on_another_origin(site, browser):
    with model_server() as server:
        Tab(browser, site.script_url(suite_for(server))).finish(timeout=400)
    check_requests(server)


def test_each_shape_of_answer_and_of_failure_and_a_cancel_that_stops_the_server(site, browser):
    with model_server() as server:
        Tab(browser, site.script_url(suite_for(server, "servers"))).finish(timeout=400)
    check_what_servers_were_asked(server)


def test_the_settings_list_and_test_a_server_on_another_origin(site, browser):
    with model_server() as server:
        tab = Tab(browser, site.script_url(suite_for(server, "model_settings")))
        tab.finish(timeout=400)
    assert "test-key" not in str(tab.lines)
