"""Files in: tables, KPI logs and packet lists."""
