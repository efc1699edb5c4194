"""Every input that the toolbox takes, for one watershed. Those that it lacks are made on first use, and kept."""

import functools
import itertools
from pathlib import Path

import numpy as np
from osgeo import gdal

from .clouds import las
from .demo import assess_inputs
from .files import NORTH, WEST, read, vector
from .lidar_scenes import hills, scene
from .running import run

LAYOUT = ["TILED=YES", "INTERLEAVE=BAND", "COMPRESS=ZSTD", "ZSTD_LEVEL=1", "NUM_THREADS=ALL_CPUS"]
STUDY_CELLS = 2755**2
STUDY_GAUGE_YEARS = 10
PARCEL_CELLS = 13.775  # along a side


def made(suffix):
    """A property for a file that the method writes once, to the path that it is given."""

    def decorate(write):
        @functools.wraps(write)
        def path(site):
            result = site.folder / f"{write.__name__}{suffix}"
            if not result.exists():
                write(site, result)
            return result

        return property(path)

    return decorate


class Site:
    """`given` holds the parameters of `assess`. Made inputs go to `folder`."""

    def __init__(self, given, folder, seed=0):
        self.given, self.folder, self.seed = given, Path(folder).absolute(), seed
        self.dem, self.landcover, self.scenes = given["DEM"], given["LANDCOVER"], given["SCENES"]
        self.folder.mkdir(parents=True, exist_ok=True)

    @classmethod
    def of_demo(cls, demo, folder, seed=0):
        """From the output folder of `demodata`, with at least two dates."""
        return cls(assess_inputs(Path(demo).absolute()), folder, seed)

    def pick(self, *names):
        return {name: self.given[name] for name in names if name in self.given}

    @property
    def table(self):
        return self.pick("TABLE", "PRESET")

    @property
    def r_and_k(self):
        return self.pick("R", "R_VALUE", "K", "K_VALUE")

    @property
    def zones(self):
        return self.pick("ZONES", "ZONE_FIELD")

    @property
    def side(self):
        return gdal.Open(str(self.dem)).RasterXSize

    @made(".tif")
    def c(self, path):
        run("lookup", INPUT=self.landcover, **self.table, OUTPUT=path)

    @made(".tif")
    def ls(self, path):
        run("lsfactor", DEM=self.dem, OUTPUT=path)

    @made(".tif")
    def loss(self, path):
        run("usle", **self.r_and_k, LS=self.ls, C=self.c, OUTPUT=path)

    @made(".tif")
    def terrain(self, path):
        run("terrain", DEM=self.dem, OUTPUT=path)

    @made(".tif")
    def ndvi(self, path):
        run("indices", INPUT=self.scenes[0], INDICES=["ndvi"], OUTPUT=path)

    @property
    def predictors(self):
        return [self.scenes[0], self.terrain]

    @property
    def model(self):
        if not any(self.folder.glob("model.*")):
            trained = Path(run("train", PREDICTORS=self.predictors, LABELS=self.c, TREES=50)["MODEL"])
            trained.rename(self.folder / f"model{trained.suffix}")
        return next(self.folder.glob("model.*"))

    @made(".tif")
    def rainfall(self, path):
        self._by_height(path, 900, 2600)

    @made(".tif")
    def sand(self, path):
        self._by_height(path, 20, 60)

    @made(".tif")
    def silt(self, path):
        self._by_height(path, 50, 30)

    @made(".tif")
    def clay(self, path):
        self._by_height(path, 30, 10)

    @made(".tif")
    def carbon(self, path):
        self._by_height(path, 1, 3)

    @made(".tif")
    def later(self, path):
        self._spread(path, 2)

    @made(".tif")
    def latest(self, path):
        self._spread(path, 4)

    @made(".csv")
    def gauges(self, path):
        """Four gauges at 10 minutes: ten years at the paper's size, and from one to thirty in proportion."""
        years = int(np.clip(round(STUDY_GAUGE_YEARS * self.side**2 / STUDY_CELLS), 1, 30))
        times = np.arange("1990", str(1990 + years), 10, dtype="M8[m]").astype(str).tolist()
        generator = np.random.default_rng(self.seed)
        with path.open("w") as file:
            file.write("station,time,rain\n")
            for station in "ABCD":
                depths = generator.exponential(1, len(times)).round(1) * (generator.random(len(times)) < 0.03)
                file.writelines(f"{station},{at},{depth}\n" for at, depth in zip(times, depths.tolist()))

    @made(".gpkg")
    def plots(self, path):
        """Up to 40 points in each class, with its code, three species and a depth of erosion."""
        dataset, codes, generator = (
            gdal.Open(str(self.landcover)),
            read(self.landcover),
            np.random.default_rng(self.seed),
        )
        drawn = generator.permutation(np.unique(generator.integers(codes.size, size=200_000)))
        found = codes.flat[drawn]
        cells = np.concatenate([drawn[found == code][:40] for code in np.unique(found[~np.isnan(found)])])
        row, col = np.unravel_index(cells, codes.shape)
        west, dx, _, north, _, dy = dataset.GetGeoTransform()
        code = codes[row, col].astype(int)
        vector(
            path,
            [f"POINT({x} {y})" for x, y in zip(west + (col + 0.5) * dx, north + (row + 0.5) * dy)],
            dataset.GetProjection(),
            plot=list(range(1, len(cells) + 1)),
            code=code.tolist(),
            depth=generator.exponential(3, len(cells)).tolist(),
            **{name: generator.gamma(1 + code % n).tolist() for n, name in enumerate(("oak", "fir", "pine"), 2)},
        )

    @made(".gpkg")
    def parcels(self, path):
        """Squares all over the DEM: 40,000 at the paper's size."""
        dem = gdal.Open(str(self.dem))
        west, dx, _, north, _, dy = dem.GetGeoTransform()
        xs = west + dx * np.arange(0, dem.RasterXSize + 1, PARCEL_CELLS)
        ys = north + dy * np.arange(0, dem.RasterYSize + 1, PARCEL_CELLS)
        squares = [
            f"POLYGON(({x0} {y0},{x1} {y0},{x1} {y1},{x0} {y1},{x0} {y0}))"
            for y0, y1 in itertools.pairwise(ys)
            for x0, x1 in itertools.pairwise(xs)
        ]
        vector(path, squares, dem.GetProjection())

    @made(".las")
    def cloud(self, path):
        """Wooded hills with classified ground, a metre across for every three cells of the watershed."""
        points = scene(hills, trees=100, size=self._cloud_metres, seed=self.seed)
        intensity = np.random.default_rng(self.seed).normal(np.where(points.is_ground, 900, 400), 60)
        las(path, *points[:3], classification=np.where(points.is_ground, 2, 1), intensity=intensity)

    @made(".gpkg")
    def cloud_samples(self, path):
        self._label_cloud(path, np.s_[:300])

    @made(".gpkg")
    def cloud_checks(self, path):
        self._label_cloud(path, np.s_[300:600])

    @property
    def _cloud_metres(self):
        return max(self.side // 3, 60)

    def _label_cloud(self, path, part):
        points = scene(hills, trees=100, size=self._cloud_metres, seed=self.seed)
        places = [f"POINT({WEST + x} {NORTH - y})" for x, y in zip(points.x[part], points.y[part])]
        vector(path, places, cover=np.where(points.is_ground[part], "open", "trees").tolist())

    def _by_height(self, path, lowest, highest):
        dem = gdal.Open(str(self.dem))
        scale = [*dem.GetRasterBand(1).ComputeRasterMinMax(False), lowest, highest]
        cells = gdal.Translate("", dem, format="MEM", outputType=gdal.GDT_Float32, scaleParams=[scale])
        band = cells.GetRasterBand(1)
        band.SetDescription(path.stem)
        band.SetUnitType("")
        band.SetMetadata({})
        gdal.GetDriverByName("GTiff").CreateCopy(str(path), cells, options=LAYOUT)

    def _spread(self, path, cells):
        """The land-cover map after its second commonest class has grown into the commonest."""
        from scipy.ndimage import maximum_filter

        dataset = gdal.GetDriverByName("MEM").CreateCopy("", gdal.Open(str(self.landcover)))
        codes, known = dataset.ReadAsArray(), read(self.landcover)[::5, ::5]
        classes, counts = np.unique(known[~np.isnan(known)], return_counts=True)
        growing, shrinking = classes[np.argsort(counts)[-2:]]
        codes[maximum_filter(codes == growing, 2 * cells + 1) & (codes == shrinking)] = growing
        dataset.GetRasterBand(1).WriteArray(codes)
        gdal.GetDriverByName("GTiff").CreateCopy(str(path), dataset, options=LAYOUT)
