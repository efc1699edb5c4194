from builder import FACTORS, Input, Model

model = Model(
    "paper_method",
    "Paper method, step by step",
    """The published random-forest method as a chain of single steps, to read and adapt. It trains on the scene that
    goes with the land-cover map, and maps C and soil loss for the scene to assess, which may be the same one. The maps
    equal those of Assess soil loss with the method 'paper'.""",
    "Erosion by USLE or RUSLE, with C from NDVI and terrain by a random forest.",
)
dem = Input("DEM", (1, 0))
mapped_scene = Input("SCENE", (3, 0), "Scene of the land-cover map", required=True)
target_scene = Input("TARGET_SCENE", (4, 0), "Scene to assess")
indices = Input("INDICES", (3.5, 2.8))

site = model.step(
    "sitepredictors",
    "Site predictors",
    (1.5, 3.5),
    DEM=dem,
    SCENE=mapped_scene,
    **{
        name: Input(name, (0, row * 0.8))
        for row, name in enumerate(("ROADS", "RIVERS", "GEOLOGY", "GEOLOGY_FIELD", "SOIL", "SOIL_FIELD"))
    },
)
lookup = model.step(
    "lookup",
    "Look up C",
    (1.5, 6),
    INPUT=Input("LANDCOVER", (0, 5.2), "Land-cover map"),
    FIELD=Input("LANDCOVER_FIELD", (0, 6), "Land-cover class field"),
    TABLE=Input("TABLE", (0, 6.8)),
    PRESET=Input("PRESET", (0, 7.6)),
    REFERENCE=site,
)
corrected = model.step("topocorrect", "Correct map scene", (3, 1.6), INPUT=mapped_scene, DEM=dem)
mapped_indices = model.step("indices", "Indices of map scene", (3, 4.2), INPUT=corrected, INDICES=indices)
corrected = model.step("topocorrect", "Correct target scene", (4, 1.6), INPUT=target_scene, DEM=dem)
target_indices = model.step("indices", "Indices of target scene", (4, 4.2), INPUT=corrected, INDICES=indices)
forest = model.step(
    "train",
    "Train the forest",
    (3, 7.6),
    PREDICTORS=[site, mapped_indices],
    LABELS=lookup,
    METHOD="paper",
    TREES=Input("TREES", (1.5, 7.6)),
    SEED=Input("SEED", (1.5, 8.4)),
)
cover = model.step(
    "predict", "Predict C", (4, 9.4), MODEL=forest["MODEL"], PREDICTORS=[site, target_indices], ALLOW_DRIFT=True
)
ls = model.step("lsfactor", "LS factor", (2.5, 9.8), DEM=dem, REFERENCE=site)
loss = model.step(
    "usle",
    "USLE",
    (4, 11.8),
    LS=ls,
    C=cover,
    DEFAULT_P=lookup["P_OUTPUT"],
    **{name: Input(name, (index // 3, 11 + index % 3 * 0.8)) for index, name in enumerate(FACTORS)},
)
model.output(forest, "REPORT", "Model accuracy", (5, 7.6))
model.output(cover, "OUTPUT", "Cover factor", (5, 10.2))
model.output(loss, "OUTPUT", "Soil loss", (5, 12.6))
