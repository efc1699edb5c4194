from builder import FACTORS, Input, Model

model = Model(
    "classic_rusle",
    "Classic RUSLE from a look-up table",
    """Soil loss in t/ha/yr with no imagery: LS from the DEM, C from a land-cover map and its table or a preset, and
    R, K and P as rasters or numbers. Slope length restarts below any barriers. The maps take the DEM's grid.""",
    "Erosion by RUSLE, with no imagery.",
)
dem = Input("DEM", (0, 0))
ls = model.step(
    "lsfactor",
    "LS factor",
    (1.5, 1.2),
    DEM=dem,
    **{
        name: Input(name, (0, 0.8 + row * 0.8))
        for row, name in enumerate(("BARRIERS", "BARRIER_AREAS", "MAX_LENGTH", "CHANNEL_AREA"))
    },
)
cover = model.step(
    "lookup",
    "Look up C",
    (1.5, 5.4),
    INPUT=Input("LANDCOVER", (0, 4.4), "Land-cover map"),
    FIELD=Input("LANDCOVER_FIELD", (0, 5.2), "Land-cover class field"),
    TABLE=Input("TABLE", (0, 6)),
    PRESET=Input("PRESET", (0, 6.8)),
    REFERENCE=dem,
)
others = (*FACTORS, "ZONES", "ZONE_FIELD")
loss = model.step(
    "usle",
    "USLE",
    (3, 6.6),
    LS=ls,
    C=cover,
    DEFAULT_P=cover["P_OUTPUT"],
    **{name: Input(name, (index // 3, 8.2 + index % 3 * 0.8)) for index, name in enumerate(others)},
)
model.output(loss, "OUTPUT", "Soil loss", (4.2, 6.2))
model.output(loss, "SUMMARY", "Table by zone", (4.2, 7))
model.output(ls, "OUTPUT", "LS factor", (2.7, 1.2))
model.output(cover, "OUTPUT", "Cover factor", (2.7, 4.4))
