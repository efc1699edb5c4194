from builder import FACTORS, Input, Model

model = Model(
    "future_soil_loss",
    "Future land cover and soil loss",
    """Projects land cover from two dated maps and their drivers, looks up C for the later map and for the projection,
    and gives the change in soil loss as a map and by zone. R, K and LS stay as they are, and so does P unless it comes
    from the table. The change is given as loss avoided, so it is negative where erosion rises. The soil-loss maps take
    the DEM's grid.""",
    "Erosion by RUSLE under land cover that a random forest projects.",
)
projected = ("EARLIER", "EARLIER_YEAR", "LATER", "LATER_YEAR", "TARGET_YEAR", "DRIVERS")
steering = ("DEMAND", "PROTECTED", "FORBIDDEN", "FUTURE_DRIVERS", "SEED")
future = model.step(
    "simulatechange",
    "Project land cover",
    (2.4, 2),
    **{name: Input(name, (index // 6, index % 6 * 0.8)) for index, name in enumerate(projected + steering)},
)
table = {"TABLE": Input("TABLE", (0, 5.4)), "PRESET": Input("PRESET", (0, 6.2))}
present_c = model.step("lookup", "Present C", (2.4, 5.8), INPUT=Input("LATER"), **table)
future_c = model.step("lookup", "Future C", (3.4, 4.2), INPUT=future, **table)
ls = model.step("lsfactor", "LS factor", (2.4, 7.2), DEM=Input("DEM", (0, 7.2)))
others = (*FACTORS, "ZONES", "ZONE_FIELD")
change = model.step(
    "scenario",
    "Change in soil loss",
    (4.4, 7.2),
    LS=ls,
    C=present_c,
    NEW_C=future_c,
    DEFAULT_P=present_c["P_OUTPUT"],
    DEFAULT_NEW_P=future_c["P_OUTPUT"],
    **{name: Input(name, (index // 3, 8.6 + index % 3 * 0.8)) for index, name in enumerate(others)},
)
model.output(future, "OUTPUT", "Future land cover", (3.6, 1.6))
model.output(future_c, "OUTPUT", "Future cover factor", (4.6, 3.8))
model.output(change, "LOSS", "Future soil loss", (5.6, 6.4))
model.output(change, "OUTPUT", "Soil loss avoided", (5.6, 7.2))
model.output(change, "SUMMARY", "Change by zone", (5.6, 8))
