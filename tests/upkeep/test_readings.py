import numpy as np

from ranloom.network.layout import CellInfo, Layout
from ranloom.network.report import Report, Table
from ranloom.upkeep.readings import missed_percent


def test_the_losses_of_a_ue_in_two_directions_do_not_add_up():
    columns = {
        "active": np.array([True, True]),
        "packet_loss_percent": np.array([80.0, np.nan]),
        "ul_packet_loss_percent": np.array([60.0, 20.0]),
    }
    report = Report.of(1.0, 1.0, {"ue": Table.of(("a", "b"), 1.0, columns)})
    assert missed_percent(report, Layout((CellInfo("gnb"),), ues=("a", "b"))) == 50
