"""Ordinary uses of the libraries that count as present. Each returns True."""

PRELOADED = ("IPython", "matplotlib.pyplot", "pandas", "sklearn.preprocessing", "torch", "tqdm.auto")

USES = {
    "scipy": "from scipy.special import expit; return bool(expit(0) == 0.5)",
    "a scaler": """
        from sklearn.preprocessing import StandardScaler
        return StandardScaler().fit_transform([[1.0], [3.0]]).tolist() == [[-1], [1]]
    """,
    "metrics": """
        from sklearn.metrics import accuracy_score, confusion_matrix, mean_absolute_error
        assert confusion_matrix([0, 1], [1, 1]).tolist() == [[0, 1], [0, 1]]
        return bool(accuracy_score([0, 1], [1, 1]) == mean_absolute_error([0, 1], [1, 1]) == 0.5)
    """,
    "models that ask for every core": """
        from sklearn.cluster import KMeans
        from sklearn.linear_model import LogisticRegression
        from sklearn.model_selection import cross_val_score
        xs, labels = [[0.0], [1.0], [8.0], [9.0]], [0, 0, 1, 1]
        assert KMeans(2, n_init=1).fit(xs).inertia_ == 1
        return cross_val_score(LogisticRegression(), xs, labels, cv=2, n_jobs=-1).tolist() == [1, 1]
    """,
    "a DataFrame": """
        import pandas as pd
        days = pd.date_range("2024-01-01", periods=3, tz="Asia/Jakarta")
        pd.DataFrame({"day": days, "rain": [1, 3, 5]}).to_csv("rain.csv")
        table = pd.read_csv("rain.csv", parse_dates=["day"])
        assert "rain" in repr(table) and "<table" in table.style.to_html()
        return table.rain.rolling(2).mean().dropna().tolist() == [2, 4]
    """,
    "tqdm": "from tqdm import tqdm, trange; return sum(tqdm([1, 2])) == sum(trange(3)) == 3",
    "tqdm.auto": "from tqdm.auto import tqdm, trange; return sum(tqdm([1, 2])) == sum(trange(3)) == 3",
    "tqdm.notebook": "from tqdm.notebook import tqdm; return sum(tqdm([1, 2])) == 3",
    "a plot": """
        from matplotlib import pyplot as plt
        plt.style.use("ggplot")
        plt.plot([1, 2])
        plt.title(r"$\\sigma(z)$")
        for family in ("serif", "Liberation Sans", "FreeSerif"):  # the last two, if any, are the system's
            plt.xlabel("step", family=family)
            plt.savefig("plot.png")
        return plt.imread("plot.png").ndim == 3
    """,
    "an IPython shell": """
        from IPython.core.interactiveshell import InteractiveShell
        from traitlets.config import Config
        shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
        assert not shell.run_cell("1 / 0").success
        return shell.run_cell("from tqdm.auto import trange\\n%time n = sum(trange(3))\\nn").result == 3
    """,
}
