"""Forecasters of KPI series, with intervals and backtests."""
