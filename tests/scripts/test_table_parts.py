from tests.support.node import node


def test_the_connection_outbox_sender_poller_and_navigator_with_a_clock_that_is_moved_by_hand():
    assert "# fail 0" in node("--test", "--test-reporter=tap", "tests/scripts/table_parts.mjs")
