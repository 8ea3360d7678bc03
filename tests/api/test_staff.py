LOAD = "mutation($table: String) { setStaff(table: $table) { people tied proposed notices } }"
STAFF = """{ departments staff(department: "ice") { totalCount nodes {
  id name department columns { column value } author { id } proposals { reason author { id name } } } } }"""


def test_a_list_is_loaded_and_its_proposals_are_answered(client, undoing):
    assert "setStaff" in client.error(STAFF)[1]
    assert client.error(LOAD, table="id,name\n,Bo Ek")[1].startswith("`table`, line 2: has no local id")
    table = "Employee ID,Employee Name,Department\nE1,Dr. INGRID HALVORSEN,Ice\nE2,Nobody Here,Sea\n"
    outcome = client.data(LOAD, table=table)["setStaff"]
    assert (outcome["people"], outcome["tied"], outcome["proposed"]) == (2, 0, 1)
    for query in ("{ staff { totalCount } }", "{ departments }"):
        assert client.answer(query)["errors"][0]["extensions"]["code"] == "UNAUTHENTICATED"

    found = client.data(STAFF)
    [member] = found["staff"]["nodes"]
    assert found["departments"] == ["Ice", "Sea"] and member["columns"] == [{"column": "Department", "value": "Ice"}]
    author = member["proposals"][0]["author"]
    assert (member["author"], author["name"]) == (None, "Ingrid Halvorsen")
    answer = 'mutation($id: ID!) { %s(staffId: "E1", author: $id, overrule: true) { authors { localId } } }'
    assert client.data(answer % "tie", id=author["id"])["tie"]["authors"] == [{"localId": "E1"}]
    assert client.data(STAFF)["staff"]["nodes"][0]["author"] == {"id": author["id"]}
    assert client.data(answer % "untie", id=author["id"])["untie"]["authors"] == [{"localId": None}]
    assert client.data(LOAD, table=None)["setStaff"]["people"] == 0
