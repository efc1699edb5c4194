from builder import FACTORS, Input, Model

model = Model(
    "sediment_delivery",
    "Sediment delivery from land cover",
    """From a DEM, a land-cover map with its table of C, and R and K, to the tonnes and cubic metres a year at each
    outlet or reservoir. Without outlets, the figures are for the whole area. It chains the look-up, LS, USLE and
    sediment delivery steps on the grid of the DEM.""",
    "From erosion by RUSLE to the sediment at each outlet.",
)
dem = Input("DEM", (2, 0))
channels = Input("CHANNEL_AREA", (3, 0))
ls = model.step("lsfactor", "LS factor", (2.5, 1.6), DEM=dem, CHANNEL_AREA=channels)
cover = model.step(
    "lookup",
    "Look up C",
    (1.3, 2.4),
    INPUT=Input("LANDCOVER", (0, 0), "Land-cover map"),
    FIELD=Input("LANDCOVER_FIELD", (0, 0.8), "Land-cover class field"),
    TABLE=Input("TABLE", (0, 1.6)),
    PRESET=Input("PRESET", (0, 2.4)),
    KEY_FIELD=Input("KEY_FIELD", (0, 3.2)),
    VALUE_FIELD=Input("VALUE_FIELD", (0, 4)),
    REFERENCE=dem,
)
loss = model.step(
    "usle",
    "USLE",
    (2.3, 5),
    LS=ls,
    C=cover,
    DEFAULT_P=cover["P_OUTPUT"],
    **{name: Input(name, (0, 5 + row * 0.8)) for row, name in enumerate(FACTORS)},
)
sediment = model.step(
    "delivery",
    "Delivery",
    (3.5, 7.4),
    DEM=dem,
    LOSS=loss,
    C=cover,
    CHANNEL_AREA=channels,
    **{
        name: Input(name, (2, 8 + row * 0.8))
        for row, name in enumerate(("OUTLETS", "OUTLET_FIELD", "BULK_DENSITY", "ASSUME_COMPLETE"))
    },
)
model.output(loss, "OUTPUT", "Soil loss", (3.4, 5.8))
model.output(sediment, "OUTPUT", "Sediment export", (4.6, 8.2))
model.output(sediment, "SUMMARY", "Sediment at the outlets", (4.6, 9))
