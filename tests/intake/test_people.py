from downloads import Class, script, write

GROUP = script("13522001, 13522002, 13522003", "Budi, Ani Wijaya dan Citra")


def test_every_member_of_a_typed_group_gets_the_submission(tmp_path):
    found = Class(write(tmp_path, {"group.py": GROUP, "dewi.py": script("13522004")}))
    assert {id: (person.name, person.group) for id, person in found.people.items()} == {
        "13522001": ("Budi", "13522001 + 13522002 + 13522003"),
        "13522002": ("Ani Wijaya", "13522001 + 13522002 + 13522003"),
        "13522003": ("Citra", "13522001 + 13522002 + 13522003"),
        "13522004": ("", ""),
    }
    assert found.notes == {}


def test_the_one_who_hands_in_keeps_the_lms_id_and_all_share_the_lateness(tmp_path):
    people = Class(write(tmp_path, {"wijayaani_LATE_101_9_cell.py": GROUP})).people
    assert {id: (person.number, person.late) for id, person in people.items()} == {
        "101": ("13522002", "late"),
        "13522001": ("13522001", "late"),
        "13522003": ("13522003", "late"),
    }


def test_a_moodle_groups_id_is_nobodys(tmp_path):
    found = Class(write(tmp_path, {"Kelompok 1_7_assignsubmission_file/cell.py": GROUP}))
    assert set(found.people) == {"13522001", "13522002", "13522003"}


def test_moodles_default_group_is_flagged_without_a_worksheet(tmp_path):
    found = Class(write(tmp_path, {"Default group_assignsubmission_file/cell.py": script("13522001")}))
    assert "in no group or in several" in found.notes["13522001"]


def test_one_number_on_two_submissions_is_flagged_on_both(tmp_path):
    found = Class(write(tmp_path, {"ani.py": script("13522001"), "budi.py": script("13522001")}))
    assert found.notes == {
        "13522001 (ani.py)": "Student number 13522001 is also on budi.py.",
        "13522001 (budi.py)": "Student number 13522001 is also on ani.py.",
    }


def test_lms_ids_stand_when_numbers_clash(tmp_path):
    files = {f"Ani_{id}_assignsubmission_file/a.py": script("13522001") for id in (1, 2)}
    found = Class(write(tmp_path, {**files, "1.py": script()}))
    assert (set(found.people), set(found.notes)) == ({"1", "2", "1 (1.py)"}, {"1", "2"})


def test_listing_a_partner_does_not_displace_their_own_work(tmp_path):
    found = Class(write(tmp_path, {"ani.py": script("13522001, 13522002"), "budi.py": script("13522002")}))
    assert found.sources == {"13522001": "ani.py", "13522002": "budi.py"}
    assert set(found.notes) == set(found.sources)


def test_ids_differ_even_where_file_names_ignore_case(tmp_path):
    found = Class(write(tmp_path, {"ani.py": script(), "Ani.ipynb": script(), "ani (ani.py).py": script()}))
    assert set(found.people) == {"ani (ani.py)+", "Ani (Ani.ipynb)", "ani (ani.py)"}


def test_nobody_can_list_the_whole_class(tmp_path):
    found = Class(write(tmp_path, {"ani.py": script(list(range(13522001, 13522060)))}))
    assert list(found.people) == ["ani"] and "more than 12" in found.notes["ani"]
