from builder import FACTORS, Input, Model

model = Model(
    "image_to_soil_loss",
    "Soil loss from an image and training polygons",
    """For a place with no land-cover map. Learns the classes of the training polygons from the image, maps them, looks
    up C for each class in a table or preset, and multiplies it by LS from the DEM and by R, K and P to give soil loss
    in t/ha/yr. A table of class areas, if given, is matched. The maps take the image's grid.""",
    "Erosion by RUSLE, with land cover mapped by a random forest.",
)
image = Input("IMAGE", (0, 0), "Image, as one file or its bands")
learner = model.step(
    "train",
    "Learn the classes",
    (1.5, 1.2),
    PREDICTORS=image,
    SAMPLES=Input("SAMPLES", (0, 0.8), "Training polygons or points", required=True),
    FIELD=Input("FIELD", (0, 1.6), "Class field", required=True),
    LEARNER=Input("LEARNER", (0, 2.4)),
)
# The look-up needs classes, which a regression does not give.
choice = model.model.parameterDefinition("LEARNER")
choice.setOptions([name for name in choice.options() if not name.endswith("regression")])
choice.setHelp("How the classes are learnt. The report draws a cart or c45 tree.")
# The image is the one that was trained on, so cells unlike the polygons are no sign of a wrong scene.
classes = model.step(
    "predict",
    "Map land cover",
    (2.5, 3),
    MODEL=learner["MODEL"],
    PREDICTORS=image,
    AREAS=Input("AREAS", (0, 3.2)),
    ALLOW_DRIFT=True,
)
cover = model.step(
    "lookup", "Look up C", (3, 4.8), INPUT=classes, TABLE=Input("TABLE", (0, 4.2)), PRESET=Input("PRESET", (0, 5))
)
ls = model.step("lsfactor", "LS factor", (1.5, 6), DEM=Input("DEM", (0, 6)), REFERENCE=classes)
others = (*FACTORS, "ZONES", "ZONE_FIELD")
loss = model.step(
    "usle",
    "USLE",
    (3.5, 7),
    LS=ls,
    C=cover,
    DEFAULT_P=cover["P_OUTPUT"],
    **{name: Input(name, (index // 3, 8.2 + index % 3 * 0.8)) for index, name in enumerate(others)},
)
model.output(learner, "REPORT", "Model accuracy", (2.7, 0.8))
model.output(classes, "OUTPUT", "Land cover", (3.7, 3))
model.output(cover, "OUTPUT", "Cover factor", (4.2, 4.8))
model.output(loss, "OUTPUT", "Soil loss", (4.7, 6.6))
model.output(loss, "SUMMARY", "Table by zone", (4.7, 7.4))
