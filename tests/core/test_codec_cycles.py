from lstmkit.core.key.codec import Opaque, plain


def test_a_result_that_holds_itself_is_cut_there():
    shared = [1]
    table = {"a": shared, "b": shared}
    table["self"] = table
    assert plain(table) == {"a": [1], "b": [1], "self": Opaque("dict")}
