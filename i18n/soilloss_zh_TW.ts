<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_TW" sourcelanguage="en">
  <extra-provenance>Machine-translated by a language model, and not reviewed by a person.</extra-provenance>
  <context>
    <name>@default</name>
    <message>
      <location filename="../algorithms/base.py" />
      <source>Cancelled. Nothing was written.</source>
      <translation>已取消，未寫入任何檔案。</translation>
    </message>
    <message>
      <location filename="../algorithms/change/__init__.py" />
      <source>Change</source>
      <translation>變遷</translation>
    </message>
    <message>
      <location filename="../algorithms/change/simulatechange.py" />
      <source>Project land cover</source>
      <translation>推估未來土地覆蓋</translation>
    </message>
    <message>
      <location filename="../algorithms/change/simulatechange.py" />
      <source>land use change, future, cellular automata, Markov, random forest, simulation, scenario</source>
      <translation>land use change, future, cellular automata, Markov, random forest, simulation, scenario, 土地利用變遷, 未來, 細胞自動機, 馬可夫, 隨機森林, 模擬, 情境</translation>
    </message>
    <message>
      <location filename="../algorithms/change/simulatechange.py" />
      <source>
        Carries land cover from two dated maps to a future year, on the grid and with the legend of the later map.

        A random forest learns the potential of each transition from the drivers, each class's share of windows of
        3 to 39 cells, and the distance to each class. Shares and distances are recomputed at every step. Potential is
        raised where a class gained more than the forest explains, and lowered where it gained less.

        Demand is the Markov trend, cells x P^(step / interval), or a table of hectares. It is met to the cell, or the
        shortfall is reported. Cells are ranked by ln(potential) + randomness x Gumbel noise. New patches get the share
        of each class's gain and the mean size that they had between the maps, and the rest grows from existing edges.

        The paper's method grows a regression forest for each transition, and changes the cells above a threshold:
        Legdou, Chafik, Amine, Lahssini and Berrada (2020), doi:10.1007/978-3-030-51935-3_10.

        Most simulated change lands in the wrong cell, in any such model. Test it on a third map first.
    </source>
      <translation>由兩期地圖推估未來年份的土地覆蓋，沿用後期地圖的網格與圖例。

隨機森林依據驅動因子、各類別在 3 至 39 格視窗中的占比及至各類別的距離，學習每種轉移的潛勢。占比與距離每一步都重新計算。類別的增加多於森林所能解釋之處會調高潛勢，少於之處則調低。

需求量取自馬可夫趨勢 cells x P^(step / interval)，或以公頃計的表格。需求量會精確滿足至單一像元，否則回報不足量。像元依 ln(potential) + randomness x Gumbel 雜訊排序。新區塊占各類別增加量的比例及其平均大小與兩期地圖之間相同，其餘由既有邊緣向外擴張。

論文方法為每種轉移建立一個迴歸森林，並改變高於門檻值的像元：Legdou, Chafik, Amine, Lahssini and Berrada (2020), doi:10.1007/978-3-030-51935-3_10。

任何此類模型模擬的變遷，多數都會落在錯誤的像元。請先以第三期地圖檢驗。</translation>
    </message>
    <message>
      <location filename="../algorithms/change/simulatechange.py" />
      <source>Rasters that explain change, such as slope or distance to roads, as at the earlier date.</source>
      <translation>可解釋變遷的網格，如坡度或至道路距離，以前期的狀態為準。</translation>
    </message>
    <message>
      <location filename="../algorithms/change/simulatechange.py" />
      <source>Columns class and area_ha or area (%), for the target year. Other classes follow the trend.</source>
      <translation>目標年的 class 與 area_ha 或 area (%) 欄位。其他類別依趨勢分配。</translation>
    </message>
    <message>
      <location filename="../algorithms/change/simulatechange.py" />
      <source>No cell changes inside these polygons, or where this raster has a value other than 0.</source>
      <translation>這些多邊形內，或此網格值不為 0 之處，像元不會改變。</translation>
    </message>
    <message>
      <location filename="../algorithms/change/simulatechange.py" />
      <source>Columns from and to, of class codes or names.</source>
      <translation>from 與 to 欄位，內容為類別代碼或名稱。</translation>
    </message>
    <message>
      <location filename="../algorithms/change/simulatechange.py" />
      <source>Each replaces the driver with the same band or file name. Or list them all, in order.</source>
      <translation>各自取代波段名稱或檔名相同的驅動因子，或依序全部列出。</translation>
    </message>
    <message>
      <location filename="../algorithms/change/simulatechange.py" />
      <source>By default, the interval between the maps.</source>
      <translation>預設為兩期地圖的間隔。</translation>
    </message>
    <message>
      <location filename="../algorithms/change/simulatechange.py" />
      <source>paper has a regression forest for each transition, and thresholds in place of patches.</source>
      <translation>paper 為每種轉移建立迴歸森林，並以門檻值取代區塊。</translation>
    </message>
    <message>
      <location filename="../algorithms/change/simulatechange.py" />
      <source>For the paper's method: the potential from which a cell changes. Unset, demand fixes it.</source>
      <translation>用於論文方法：像元開始改變的潛勢。未設定時由需求量決定。</translation>
    </message>
    <message>
      <location filename="../algorithms/change/simulatechange.py" />
      <source>0 takes the likeliest cells; 1 draws by potential. Unset: 0.02, and 1 for the probability.</source>
      <translation>0 選取最可能的像元；1 依潛勢抽選。未設定時為 0.02，計算機率時為 1。</translation>
    </message>
    <message>
      <location filename="../algorithms/change/simulatechange.py" />
      <source>Drivers that hold codes and do not say so, by band or file name, parted by commas.</source>
      <translation>內容為代碼但未標明的驅動因子，填波段名稱或檔名，以半形逗號分隔。</translation>
    </message>
    <message>
      <location filename="../algorithms/change/simulatechange.py" />
      <source>How much each predictor explains the losses of each class.</source>
      <translation>各預測變數對各類別減少量的解釋程度。</translation>
    </message>
    <message>
      <location filename="../algorithms/change/simulatechange.py" />
      <source>Earlier land cover</source>
      <translation>前期土地覆蓋</translation>
    </message>
    <message>
      <location filename="../algorithms/change/simulatechange.py" />
      <source>A raster of classes.</source>
      <translation>類別網格。</translation>
    </message>
    <message>
      <location filename="../algorithms/change/simulatechange.py" />
      <source>Later land cover</source>
      <translation>後期土地覆蓋</translation>
    </message>
    <message>
      <location filename="../algorithms/change/simulatechange.py" />
      <source>A raster of the same classes. The projection starts here.</source>
      <translation>類別相同的網格，推估由此開始。</translation>
    </message>
    <message>
      <location filename="../algorithms/change/simulatechange.py" />
      <source>Drivers</source>
      <translation>驅動因子</translation>
    </message>
    <message>
      <location filename="../algorithms/change/simulatechange.py" />
      <source>Earlier year</source>
      <translation>前期年份</translation>
    </message>
    <message>
      <location filename="../algorithms/change/simulatechange.py" />
      <source>Of the earlier map.</source>
      <translation>前期地圖的年份。</translation>
    </message>
    <message>
      <location filename="../algorithms/change/simulatechange.py" />
      <source>Later year</source>
      <translation>後期年份</translation>
    </message>
    <message>
      <location filename="../algorithms/change/simulatechange.py" />
      <source>Of the later map.</source>
      <translation>後期地圖的年份。</translation>
    </message>
    <message>
      <location filename="../algorithms/change/simulatechange.py" />
      <source>Target year</source>
      <translation>目標年</translation>
    </message>
    <message>
      <location filename="../algorithms/change/simulatechange.py" />
      <source>The year to project to.</source>
      <translation>要推估到的年份。</translation>
    </message>
    <message>
      <location filename="../algorithms/change/simulatechange.py" />
      <source>Demand</source>
      <translation>需求量</translation>
    </message>
    <message>
      <location filename="../algorithms/change/simulatechange.py" />
      <source>Protected areas</source>
      <translation>保護區</translation>
    </message>
    <message>
      <location filename="../algorithms/change/simulatechange.py" />
      <source>Forbidden transitions</source>
      <translation>禁止的轉移</translation>
    </message>
    <message>
      <location filename="../algorithms/change/simulatechange.py" />
      <source>Future drivers</source>
      <translation>未來驅動因子</translation>
    </message>
    <message>
      <location filename="../algorithms/change/simulatechange.py" />
      <source>Future drivers hold from</source>
      <translation>未來驅動因子的起始年</translation>
    </message>
    <message>
      <location filename="../algorithms/change/simulatechange.py" />
      <source>By default, from the later year.</source>
      <translation>預設自後期年份起。</translation>
    </message>
    <message>
      <location filename="../algorithms/change/simulatechange.py" />
      <source>Years in a step</source>
      <translation>每步年數</translation>
    </message>
    <message>
      <location filename="../algorithms/change/simulatechange.py" />
      <source>Method</source>
      <translation>方法</translation>
    </message>
    <message>
      <location filename="../algorithms/change/simulatechange.py" />
      <source>Threshold</source>
      <translation>門檻值</translation>
    </message>
    <message>
      <location filename="../algorithms/change/simulatechange.py" />
      <source>Randomness</source>
      <translation>隨機程度</translation>
    </message>
    <message>
      <location filename="../algorithms/change/simulatechange.py" />
      <source>Runs</source>
      <translation>模擬次數</translation>
    </message>
    <message>
      <location filename="../algorithms/change/simulatechange.py" />
      <source>For the probability of change only.</source>
      <translation>僅用於變遷機率。</translation>
    </message>
    <message>
      <location filename="../algorithms/change/simulatechange.py" />
      <source>Trees</source>
      <translation>決策樹數量</translation>
    </message>
    <message>
      <location filename="../algorithms/change/simulatechange.py" />
      <source>In each forest.</source>
      <translation>每個森林中的數量。</translation>
    </message>
    <message>
      <location filename="../algorithms/change/simulatechange.py" />
      <source>Categorical drivers</source>
      <translation>類別型驅動因子</translation>
    </message>
    <message>
      <location filename="../algorithms/change/simulatechange.py" />
      <source>Projected land cover</source>
      <translation>推估的土地覆蓋</translation>
    </message>
    <message>
      <location filename="../algorithms/change/simulatechange.py" />
      <source>In the target year.</source>
      <translation>目標年的結果。</translation>
    </message>
    <message>
      <location filename="../algorithms/change/simulatechange.py" />
      <source>Land cover at each step</source>
      <translation>各步的土地覆蓋</translation>
    </message>
    <message>
      <location filename="../algorithms/change/simulatechange.py" />
      <source>A band for each step.</source>
      <translation>每步一個波段。</translation>
    </message>
    <message>
      <location filename="../algorithms/change/simulatechange.py" />
      <source>Potentials</source>
      <translation>潛勢</translation>
    </message>
    <message>
      <location filename="../algorithms/change/simulatechange.py" />
      <source>Of turning into each class, at first.</source>
      <translation>起始時轉為各類別的潛勢。</translation>
    </message>
    <message>
      <location filename="../algorithms/change/simulatechange.py" />
      <source>Probability of change</source>
      <translation>變遷機率</translation>
    </message>
    <message>
      <location filename="../algorithms/change/simulatechange.py" />
      <source>Over several runs.</source>
      <translation>由多次模擬求得。</translation>
    </message>
    <message>
      <location filename="../algorithms/change/simulatechange.py" />
      <source>Importance</source>
      <translation>重要性</translation>
    </message>
    <message>
      <location filename="../algorithms/change/simulatechange.py" />
      <source>CSV files (*.csv)</source>
      <translation>CSV 檔案 (*.csv)</translation>
    </message>
    <message>
      <location filename="../algorithms/change/simulatechange.py" />
      <source>Cells that change</source>
      <translation>改變的像元數</translation>
    </message>
    <message>
      <location filename="../algorithms/change/simulatechange.py" />
      <source>Unmet demand (cells)</source>
      <translation>未滿足的需求量（像元）</translation>
    </message>
    <message>
      <location filename="../algorithms/change/simulatechange.py" />
      <source>Unmet demand (ha)</source>
      <translation>未滿足的需求量 (ha)</translation>
    </message>
    <message>
      <location filename="../algorithms/change/transitions.py" />
      <source>Land-cover transitions</source>
      <translation>土地覆蓋轉移</translation>
    </message>
    <message>
      <location filename="../algorithms/change/transitions.py" />
      <source>change matrix, markov, cross-tabulation, gains, losses, land use change, deforestation rate</source>
      <translation>change matrix, markov, cross-tabulation, gains, losses, land use change, deforestation rate, 轉移矩陣, 馬可夫, 交叉表, 增加, 減少, 土地利用變遷, 毀林率</translation>
    </message>
    <message>
      <location filename="../algorithms/change/transitions.py" />
      <source>
        Measures what became what between two class maps, on the later map's grid and over the cells valid in both.
        Classes are matched by code, or by name where the two legends number them differently.

        The probability of a transition is its area over the earlier area of its class. With both years, the yearly
        probabilities are that matrix to the power 1 / years, or the change divided evenly among the years where no
        such matrix exists. A class's yearly rate is (later area / earlier area)^(1 / years) - 1. Areas are hectares on
        the ground.

        The map is 0 where nothing changed. Elsewhere it joins the two codes: 102 is class 1 to class 2.
    </source>
      <translation>在後期地圖的網格上，就兩期皆有效的像元，量測兩張類別圖之間的轉移。類別依代碼配對；兩圖例編號不同時則依名稱配對。

轉移機率為轉移面積除以該類別的前期面積。給定兩個年份時，年機率為該矩陣的 1 / years 次方；若此矩陣不存在，則將變遷平均分配至各年。類別的年變化率為 (後期面積 / 前期面積)^(1 / years) - 1。面積為實地公頃數。

地圖在未改變處為 0，其他地方則串接兩個代碼：102 表示類別 1 轉為類別 2。</translation>
    </message>
    <message>
      <location filename="../algorithms/change/transitions.py" />
      <source>Give both years for yearly rates.</source>
      <translation>給定兩個年份才能計算年變化率。</translation>
    </message>
    <message>
      <location filename="../algorithms/change/transitions.py" />
      <source>The same classes at a later date. Sets the grid.</source>
      <translation>較晚日期的相同類別，並決定網格。</translation>
    </message>
    <message>
      <location filename="../algorithms/change/transitions.py" />
      <source>Year of the earlier map</source>
      <translation>前期地圖年份</translation>
    </message>
    <message>
      <location filename="../algorithms/change/transitions.py" />
      <source>Year of the later map</source>
      <translation>後期地圖年份</translation>
    </message>
    <message>
      <location filename="../algorithms/change/transitions.py" />
      <source>Change map</source>
      <translation>變遷圖</translation>
    </message>
    <message>
      <location filename="../algorithms/change/transitions.py" />
      <source>A class for each transition that occurs.</source>
      <translation>每種發生的轉移為一個類別。</translation>
    </message>
    <message>
      <location filename="../algorithms/change/transitions.py" />
      <source>The matrices, and each class's gains and losses.</source>
      <translation>各矩陣及各類別的增減。</translation>
    </message>
    <message>
      <location filename="../algorithms/change/transitions.py" />
      <source>Table of transitions</source>
      <translation>轉移表</translation>
    </message>
    <message>
      <location filename="../algorithms/change/transitions.py" />
      <source>A row for each pair of classes.</source>
      <translation>每對類別一列。</translation>
    </message>
    <message>
      <location filename="../algorithms/change/transitions.py" />
      <source>Gains and losses</source>
      <translation>增加與減少</translation>
    </message>
    <message>
      <location filename="../algorithms/change/transitions.py" />
      <source>A row for each class.</source>
      <translation>每個類別一列。</translation>
    </message>
    <message>
      <location filename="../algorithms/change/transitions.py" />
      <source>Area that changed (ha)</source>
      <translation>變遷面積 (ha)</translation>
    </message>
    <message>
      <location filename="../algorithms/change/transitions.py" />
      <source>Share of the area that changed</source>
      <translation>變遷面積占比</translation>
    </message>
    <message>
      <location filename="../algorithms/change/validatechange.py" />
      <source>Validate simulated change</source>
      <translation>驗證模擬變遷</translation>
    </message>
    <message>
      <location filename="../algorithms/change/validatechange.py" />
      <source>figure of merit, hits, misses, false alarms, kappa, land use change, three-map comparison</source>
      <translation>figure of merit, hits, misses, false alarms, kappa, land use change, three-map comparison, 優值, 命中, 漏報, 誤報, 土地利用變遷, 三圖比較</translation>
    </message>
    <message>
      <location filename="../algorithms/change/validatechange.py" />
      <source>
        Compares the change that was simulated from a start map with the change that was observed, on the observed
        map's grid and over the cells valid in all three maps. Areas are hectares on the ground.

        Figure of merit = hits / (hits + misses + changes to the wrong class + false alarms), as in the R package
        lulcc. It leaves out ground that rightly stayed the same, which dominates overall accuracy and kappa.

        Two baselines stand beside each figure. No change is the start map itself. Random allocation is the expected
        result of placing the simulation's own transitions at random within each start class. A simulation that knows
        where change happens has a higher figure of merit than that.
    </source>
      <translation>在觀測圖的網格上，就三張圖皆有效的像元，比較自起始圖模擬的變遷與實際觀測的變遷。面積為實地公頃數。

優值 = 命中 / (命中 + 漏報 + 轉為錯誤類別 + 誤報)，與 R 套件 lulcc 相同。它不計入正確維持不變的土地，而這些土地主導了整體準確度與 kappa。

每項數值旁列有兩個基準。「無變遷」即起始圖本身。「隨機配置」是將模擬本身的轉移隨機放入各起始類別內的期望結果。能掌握變遷位置的模擬，其優值會高於此基準。</translation>
    </message>
    <message>
      <location filename="../algorithms/change/validatechange.py" />
      <source>Start map</source>
      <translation>起始圖</translation>
    </message>
    <message>
      <location filename="../algorithms/change/validatechange.py" />
      <source>The land cover from which the simulation set out.</source>
      <translation>模擬起點的土地覆蓋。</translation>
    </message>
    <message>
      <location filename="../algorithms/change/validatechange.py" />
      <source>Observed map</source>
      <translation>觀測圖</translation>
    </message>
    <message>
      <location filename="../algorithms/change/validatechange.py" />
      <source>The real land cover at the end. Sets the grid.</source>
      <translation>期末的實際土地覆蓋，並決定網格。</translation>
    </message>
    <message>
      <location filename="../algorithms/change/validatechange.py" />
      <source>Simulated map</source>
      <translation>模擬圖</translation>
    </message>
    <message>
      <location filename="../algorithms/change/validatechange.py" />
      <source>The simulated land cover for the same date.</source>
      <translation>同一日期的模擬土地覆蓋。</translation>
    </message>
    <message>
      <location filename="../algorithms/change/validatechange.py" />
      <source>Hits, misses and false alarms</source>
      <translation>命中、漏報與誤報</translation>
    </message>
    <message>
      <location filename="../algorithms/change/validatechange.py" />
      <source>The outcome in each cell.</source>
      <translation>各像元的結果。</translation>
    </message>
    <message>
      <location filename="../algorithms/change/validatechange.py" />
      <source>The scores beside both baselines, and areas by class.</source>
      <translation>各項分數與兩個基準的對照，以及各類別面積。</translation>
    </message>
    <message>
      <location filename="../algorithms/change/validatechange.py" />
      <source>Figure of merit</source>
      <translation>優值</translation>
    </message>
    <message>
      <location filename="../algorithms/change/validatechange.py" />
      <source>Overall accuracy</source>
      <translation>整體準確度</translation>
    </message>
    <message>
      <location filename="../algorithms/change/validatechange.py" />
      <source>Kappa</source>
      <translation>Kappa 係數</translation>
    </message>
    <message>
      <location filename="../algorithms/change/validatechange.py" />
      <source>Figure of merit of no change</source>
      <translation>無變遷的優值</translation>
    </message>
    <message>
      <location filename="../algorithms/change/validatechange.py" />
      <source>Overall accuracy of no change</source>
      <translation>無變遷的整體準確度</translation>
    </message>
    <message>
      <location filename="../algorithms/change/validatechange.py" />
      <source>Kappa of no change</source>
      <translation>無變遷的 Kappa 係數</translation>
    </message>
    <message>
      <location filename="../algorithms/change/validatechange.py" />
      <source>Figure of merit of random allocation</source>
      <translation>隨機配置的優值</translation>
    </message>
    <message>
      <location filename="../algorithms/change/validatechange.py" />
      <source>Overall accuracy of random allocation</source>
      <translation>隨機配置的整體準確度</translation>
    </message>
    <message>
      <location filename="../algorithms/change/validatechange.py" />
      <source>Kappa of random allocation</source>
      <translation>隨機配置的 Kappa 係數</translation>
    </message>
    <message>
      <location filename="../algorithms/change/validatechange.py" />
      <source>Hits (ha)</source>
      <translation>命中 (ha)</translation>
    </message>
    <message>
      <location filename="../algorithms/change/validatechange.py" />
      <source>Misses (ha)</source>
      <translation>漏報 (ha)</translation>
    </message>
    <message>
      <location filename="../algorithms/change/validatechange.py" />
      <source>Change to the wrong class (ha)</source>
      <translation>轉為錯誤類別 (ha)</translation>
    </message>
    <message>
      <location filename="../algorithms/change/validatechange.py" />
      <source>False alarms (ha)</source>
      <translation>誤報 (ha)</translation>
    </message>
    <message>
      <location filename="../algorithms/choosing.py" />
      <source>For pearson: of two predictors whose |r| is above this, the less relevant is dropped.</source>
      <translation>用於 pearson：兩個預測變數的 |r| 高於此值時，剔除關聯較低者。</translation>
    </message>
    <message>
      <location filename="../algorithms/choosing.py" />
      <source>Highest correlation</source>
      <translation>相關係數上限</translation>
    </message>
    <message>
      <location filename="../algorithms/choosing.py" />
      <source>A raster or polygons, such as survey tiles, in place of random folds. Rows outside are not used.</source>
      <translation>以網格或多邊形（如測量圖幅）取代隨機分折。範圍外的資料列不予使用。</translation>
    </message>
    <message>
      <location filename="../algorithms/choosing.py" />
      <source>The name of a field of the samples or the table. Each value is held out in turn.</source>
      <translation>樣本或表格的欄位名稱。每個值輪流保留作測試。</translation>
    </message>
    <message>
      <location filename="../algorithms/choosing.py" />
      <source>A larger source is sampled at random, with the classes in proportion.</source>
      <translation>來源較大時，依類別比例隨機抽樣。</translation>
    </message>
    <message>
      <location filename="../algorithms/choosing.py" />
      <source>Repeats</source>
      <translation>重複次數</translation>
    </message>
    <message>
      <location filename="../algorithms/choosing.py" />
      <source>Each deals the folds anew.</source>
      <translation>每次都重新分折。</translation>
    </message>
    <message>
      <location filename="../algorithms/choosing.py" />
      <source>Zones to hold out in turn</source>
      <translation>輪流保留的分區</translation>
    </message>
    <message>
      <location filename="../algorithms/choosing.py" />
      <source>Zone field</source>
      <translation>分區欄位</translation>
    </message>
    <message>
      <location filename="../algorithms/choosing.py" />
      <source>By default, each polygon is a zone.</source>
      <translation>預設每個多邊形為一個分區。</translation>
    </message>
    <message>
      <location filename="../algorithms/choosing.py" />
      <source>Field that gives the folds</source>
      <translation>指定分折的欄位</translation>
    </message>
    <message>
      <location filename="../algorithms/choosing.py" />
      <source>Most rows to use</source>
      <translation>使用列數上限</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/__init__.py" />
      <source>Cover factor</source>
      <translation>覆蓋與管理因子</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/lookup.py" />
      <source>Factor from a look-up table</source>
      <translation>由對照表求因子</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/lookup.py" />
      <source>c factor, p factor, k factor, land cover, reclassify, corine, nlcd, rusle</source>
      <translation>c factor, p factor, k factor, land cover, reclassify, corine, nlcd, rusle, C 因子, P 因子, K 因子, 土地覆蓋, 重新分類, 對照表</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/lookup.py" />
      <source>
        Gives each class of a land-cover or soil map its C, P or K from a table. Classes are matched by code, or by
        name where the map has a legend or text labels. A class that the table lacks is an error, never a silent gap;
        write nodata as its value to leave it blank.

        C and P are ratios from 0 to 1. K stays in the table's units, SI or US customary.

        The presets hold C. paper: Table 4 of "Determining Cover Management Factor with Remote Sensing and Spatial
        Analysis for Improving Long-Term Soil Loss Estimation in Watersheds", by class name. taiwan: Taiwan's soil and
        water conservation handbook, by English class name. nlcd: NOAA's QNSPECT. corine: codes 111-523 or 1-44, with
        the midpoints of the ranges in SERTIT's RUSLE tool, 0.237 for arable land, 0 for built-over land, wetland and
        water, and no value for mines, dumps, building sites, parks and sports grounds.
    </source>
      <translation>依表格為土地覆蓋圖或土壤圖的各類別指定 C、P 或 K。類別依代碼配對；地圖有圖例或文字標籤時可依名稱配對。表格缺少某類別時會報錯，不會默默留空；若要留空，請將其值填為 nodata。

C 與 P 為 0 至 1 的比值。K 維持表格的單位（SI 或美制）。

內建表格提供 C 值。paper："Determining Cover Management Factor with Remote Sensing and Spatial Analysis for Improving Long-Term Soil Loss Estimation in Watersheds" 的表 4，依類別名稱。taiwan：臺灣水土保持手冊，依英文類別名稱。nlcd：NOAA 的 QNSPECT。corine：代碼 111-523 或 1-44，採 SERTIT RUSLE 工具中各範圍的中點，耕地為 0.237，建成地、濕地與水體為 0，礦場、棄置場、工地、公園與運動場則無值。</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/lookup.py" />
      <source>The table's column p or usle_p, beside its C. It is 1 if there is no such column.</source>
      <translation>表格中與 C 並列的 p 或 usle_p 欄位。若無此欄位則為 1。</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/lookup.py" />
      <source>Factor map</source>
      <translation>因子圖</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/lookup.py" />
      <source>A GeoTIFF with one band, named c, p or k.</source>
      <translation>單一波段的 GeoTIFF，波段名為 c、p 或 k。</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/lookup.py" />
      <source>P from the look-up table</source>
      <translation>來自對照表的 P</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/lookuptemplate.py" />
      <source>Look-up table template</source>
      <translation>對照表範本</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/lookuptemplate.py" />
      <source>c factor, classes, legend, unique values, area, csv</source>
      <translation>c factor, classes, legend, unique values, area, csv, C 因子, 類別, 圖例, 唯一值, 面積</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/lookuptemplate.py" />
      <source>
        Lists the classes of a land-cover or soil map in a CSV table: code, name, number of cells, hectares on the
        ground, and an empty column for C, P or K.

        Fill in that column in any spreadsheet, save it as CSV, .xlsx or .ods, and give it to "Factor from a look-up
        table" as it is. Polygons with text labels are listed by name alone.
    </source>
      <translation>將土地覆蓋圖或土壤圖的類別列成 CSV 表格：代碼、名稱、像元數、實地公頃數，以及供填入 C、P 或 K 的空白欄。

以任何試算表填好該欄，存成 CSV、.xlsx 或 .ods，即可直接交給「由對照表求因子」。帶文字標籤的多邊形僅列出名稱。</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/lookuptemplate.py" />
      <source>Table to fill in</source>
      <translation>待填表格</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/lookuptemplate.py" />
      <source>One row for each class. An existing table keeps its values.</source>
      <translation>每個類別一列。既有表格中的值會保留。</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/ndvicover.py" />
      <source>Cover factor from NDVI</source>
      <translation>由 NDVI 求覆蓋與管理因子</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/ndvicover.py" />
      <source>c factor, vegetation, van der knijff, durigon, rusle</source>
      <translation>c factor, vegetation, van der knijff, durigon, rusle, C 因子, 植生, 植被</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/ndvicover.py" />
      <source>
        Estimates C from NDVI alone, for comparison or where there is no land-cover map. Both formulas follow the
        season, and on forest they differ up to 300-fold.

        van_der_knijff (2000, for Europe): C = exp(-alpha NDVI / (beta - NDVI)), with alpha 2 and beta 1.

        durigon (2014, for the tropics): C = (1 - NDVI) / 2.

        C is kept between 0 and 1. Water would pass for bare soil, so cells with a negative NDVI get 0.

        The NDVI must be that of reflectance. Raw digital numbers and radiance are refused.
    </source>
      <translation>僅以 NDVI 估算 C，供比較或在沒有土地覆蓋圖時使用。兩個公式都隨季節變動，在森林上可相差達 300 倍。

van_der_knijff（2000，適用歐洲）：C = exp(-alpha NDVI / (beta - NDVI))，alpha 為 2，beta 為 1。

durigon（2014，適用熱帶）：C = (1 - NDVI) / 2。

C 限制在 0 與 1 之間。水體會被誤認為裸露地，因此 NDVI 為負的像元設為 0。

NDVI 必須由反射率算得，不接受原始數值與輻射亮度。</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/ndvicover.py" />
      <source>These cells get C = 0. Use -1 to treat nothing as water.</source>
      <translation>這些像元的 C = 0。設為 -1 則不將任何像元視為水體。</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/ndvicover.py" />
      <source>NDVI or scene</source>
      <translation>NDVI 或影像</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/ndvicover.py" />
      <source>An NDVI raster, or a scene with red and nir bands.</source>
      <translation>NDVI 網格，或含 red 與 nir 波段的影像。</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/ndvicover.py" />
      <source>Formula</source>
      <translation>公式</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/ndvicover.py" />
      <source>The help gives both.</source>
      <translation>兩個公式見說明。</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/ndvicover.py" />
      <source>Water has NDVI below</source>
      <translation>水體的 NDVI 低於</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/ndvicover.py" />
      <source>Alpha</source>
      <translation>Alpha 係數</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/ndvicover.py" />
      <source>For van_der_knijff.</source>
      <translation>用於 van_der_knijff。</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/ndvicover.py" />
      <source>Beta</source>
      <translation>Beta 係數</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/ndvicover.py" />
      <source>A GeoTIFF with one band, c.</source>
      <translation>單一波段 c 的 GeoTIFF。</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/samplingsweep.py" />
      <source>Compare sampling rates</source>
      <translation>比較取樣率</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/samplingsweep.py" />
      <source>class imbalance, majority, down-sampling, random forest, cover factor</source>
      <translation>class imbalance, majority, down-sampling, random forest, cover factor, 類別不平衡, 多數類別, 減少取樣, 隨機森林, 覆蓋與管理因子</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/samplingsweep.py" />
      <source>
        Trains one forest for each sampling rate of the majority class, with the other classes at 4 %, and maps C
        with it. This is Table 11 and Figure 7 of the Shihmen Reservoir study.

        The report sets each forest's accuracy, mean C and soil loss (t/ha/yr) beside the look-up map's and a
        measured rate, and names the best rate by each criterion. It also gives the calibrated expected C, which
        should hardly move with the rate. Soil loss needs R, K and LS.
    </source>
      <translation>其他類別固定為 4 %，對多數類別的每個取樣率各訓練一個森林，並據以繪製 C。此即石門水庫研究的表 11 與圖 7。

報告將各森林的準確度、平均 C 及土壤流失量 (t/ha/yr) 與對照表地圖及實測值並列，並指出各準則下的最佳取樣率。報告也列出校準後的 C 期望值，該值應幾乎不隨取樣率變動。計算土壤流失量需要 R、K 與 LS。</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/samplingsweep.py" />
      <source>C from the look-up</source>
      <translation>由對照表求得的 C</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/samplingsweep.py" />
      <source>The land-cover map's C.</source>
      <translation>土地覆蓋圖的 C。</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/samplingsweep.py" />
      <source>Majority sampling rates (%)</source>
      <translation>多數類別取樣率 (%)</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/samplingsweep.py" />
      <source>Comma-separated.</source>
      <translation>以半形逗號分隔。</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/samplingsweep.py" />
      <source>Measured soil loss (t/ha/yr)</source>
      <translation>實測土壤流失量 (t/ha/yr)</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/samplingsweep.py" />
      <source>From erosion pins or plots.</source>
      <translation>來自沖蝕針或試區。</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/samplingsweep.py" />
      <source>How each forest is trained and tested.</source>
      <translation>各森林的訓練與測試方式。</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/samplingsweep.py" />
      <source>The comparison and the best rates.</source>
      <translation>比較結果與最佳取樣率。</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/samplingsweep.py" />
      <source>Table</source>
      <translation>表格</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/samplingsweep.py" />
      <source>One row for each rate.</source>
      <translation>每個取樣率一列。</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/updatecover.py" />
      <source>Update C from another scene</source>
      <translation>以另一期影像更新 C</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/updatecover.py" />
      <source>change detection, c factor, land cover, fire, landslide, clearing, regrowth, season</source>
      <translation>change detection, c factor, land cover, fire, landslide, clearing, regrowth, season, 變遷偵測, C 因子, 土地覆蓋, 火災, 崩塌, 開墾, 植生復育, 季節</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/updatecover.py" />
      <source>
        Maps C at the date of an earlier or later scene, from a land-cover map and the scene that goes with it. A cell
        keeps the C of its class unless the scenes show that it changed. Season, crop rotation, haze, cloud, shadow
        and snow are not change.

        A cell that lost vegetation to fire, a landslide or clearing is disturbed: C = C0^(1 - f) x 0.325^f, where f
        is the fraction of cover lost, and C0 is the mapped C or 0.018, whichever is higher. A cell that now looks
        like another class of the map is converted, and gets the C of that class. A random forest, trained on the
        other scene's unchanged cells, names the class.

        The scenes may differ in sensor, bands and units, and need no normalising. Results have the grid of the map's
        scene. For more than two dates use Assess soil loss, which keeps a cell's state while cloud hides it.
    </source>
      <translation>由土地覆蓋圖及其同期影像，繪製較早或較晚影像日期的 C。除非影像顯示已改變，像元會維持其類別的 C。季節、輪作、霾、雲、陰影與積雪不視為變遷。

因火災、崩塌或開墾而失去植生的像元屬於擾動：C = C0^(1 - f) x 0.325^f，其中 f 為失去的覆蓋比例，C0 為地圖的 C 與 0.018 之較大者。外觀變得與地圖上另一類別相同的像元屬於類別轉換，並取得該類別的 C。類別由隨機森林判定，以另一期影像中未變遷的像元訓練。

兩期影像的感測器、波段與單位可以不同，也不需正規化。結果採用地圖同期影像的網格。超過兩期時請用「評估土壤流失」，它會在像元被雲遮蔽期間保留其狀態。</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/updatecover.py" />
      <source>Removes the shading of slopes. Give it in hilly country.</source>
      <translation>用於去除坡面陰影。山坡地請提供。</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/updatecover.py" />
      <source>From 0 to 1, and above 0.5 where a cell changed in any way. NoData where it is not observed.</source>
      <translation>介於 0 到 1；像元有任何變遷時大於 0.5。未觀測處為 NoData。</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/updatecover.py" />
      <source>0 no change, 1 disturbance, 2 conversion, 3 change within built-up land, 4 not observed.</source>
      <translation>0 無變遷、1 擾動、2 類別轉換、3 建成區內的變遷、4 未觀測。</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/updatecover.py" />
      <source>Land-cover map</source>
      <translation>土地覆蓋圖</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/updatecover.py" />
      <source>A raster of class codes, or polygons.</source>
      <translation>類別代碼網格或多邊形。</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/updatecover.py" />
      <source>Land-cover class field</source>
      <translation>土地覆蓋類別欄位</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/updatecover.py" />
      <source>Needed for polygons.</source>
      <translation>使用多邊形時必填。</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/updatecover.py" />
      <source>Scene of the map's date</source>
      <translation>地圖同期影像</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/updatecover.py" />
      <source>As near to the map's date as you have.</source>
      <translation>盡量接近地圖的日期。</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/updatecover.py" />
      <source>Scene of the other date</source>
      <translation>另一期影像</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/updatecover.py" />
      <source>Earlier or later.</source>
      <translation>較早或較晚皆可。</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/updatecover.py" />
      <source>Elevation model</source>
      <translation>數值高程模型</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/updatecover.py" />
      <source>Updated C</source>
      <translation>更新後的 C</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/updatecover.py" />
      <source>A GeoTIFF with one band, named c.</source>
      <translation>單一波段的 GeoTIFF，波段名為 c。</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/updatecover.py" />
      <source>Type of change</source>
      <translation>變遷類型</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/updatecover.py" />
      <source>Maps, and the changes that move C most.</source>
      <translation>地圖，以及對 C 影響最大的變遷。</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/updatecover.py" />
      <source>Mean C as mapped</source>
      <translation>原圖的平均 C</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/updatecover.py" />
      <source>Mean C on the other date</source>
      <translation>另一期的平均 C</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/updatecover.py" />
      <source>Uncertainty of mean C (expected absolute error)</source>
      <translation>平均 C 的不確定性（期望絕對誤差）</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/updatecover.py" />
      <source>Cells that changed (%)</source>
      <translation>有變遷的像元 (%)</translation>
    </message>
    <message>
      <location filename="../algorithms/cover/updatecover.py" />
      <source>Cells kept as mapped, for cloud or missing data (%)</source>
      <translation>因雲或缺值而維持原圖的像元 (%)</translation>
    </message>
    <message>
      <location filename="../algorithms/demo_project.py" />
      <source>Zones</source>
      <translation>分區</translation>
    </message>
    <message>
      <location filename="../algorithms/demo_project.py" />
      <source>Roads</source>
      <translation>道路</translation>
    </message>
    <message>
      <location filename="../algorithms/demo_project.py" />
      <source>Rivers</source>
      <translation>河川</translation>
    </message>
    <message>
      <location filename="../algorithms/demo_project.py" />
      <source>Soil loss</source>
      <translation>土壤流失量</translation>
    </message>
    <message>
      <location filename="../algorithms/demo_project.py" />
      <source>Scene</source>
      <translation>影像</translation>
    </message>
    <message>
      <location filename="../algorithms/demo_project.py" />
      <source>Look-up table</source>
      <translation>對照表</translation>
    </message>
    <message>
      <location filename="../algorithms/demo_project.py" />
      <source>Making the demo. It opens when the progress bar ends.</source>
      <translation>正在產生示範資料，進度列結束後即會開啟。</translation>
    </message>
    <message>
      <location filename="../algorithms/demo_project.py" />
      <source>Soil Loss Toolbox</source>
      <translation>土壤流失工具箱</translation>
    </message>
    <message>
      <location filename="../algorithms/demo_project.py" />
      <source>Report</source>
      <translation>報告</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/__init__.py" />
      <source>Erosion</source>
      <translation>沖蝕</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/delivery.py" />
      <source>Sediment export</source>
      <translation>泥砂輸出量</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/delivery.py" />
      <source>The t/ha/yr from each cell that reach a stream.</source>
      <translation>各像元進入河道的量 (t/ha/yr)。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/delivery.py" />
      <source>Connectivity index</source>
      <translation>連通性指數</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/delivery.py" />
      <source>IC, with no unit. Nodata in streams.</source>
      <translation>IC，無單位。河道中為 nodata。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/delivery.py" />
      <source>Delivery ratio</source>
      <translation>泥砂遞移率</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/delivery.py" />
      <source>The part of each cell's loss that reaches a stream.</source>
      <translation>各像元流失量中進入河道的比例。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/delivery.py" />
      <source>Deposition</source>
      <translation>淤積量</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/delivery.py" />
      <source>The t/ha/yr that settle in each cell.</source>
      <translation>淤積於各像元的量 (t/ha/yr)。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/delivery.py" />
      <source>Load in the streams</source>
      <translation>河道輸砂量</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/delivery.py" />
      <source>The t/yr that pass each stream cell.</source>
      <translation>通過各河道像元的量 (t/yr)。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/delivery.py" />
      <source>Avoided erosion</source>
      <translation>減少的沖蝕量</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/delivery.py" />
      <source>R x K x LS less the loss, in t/ha/yr. Needs POTENTIAL.</source>
      <translation>R x K x LS 減去流失量，單位 t/ha/yr。需要 POTENTIAL。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/delivery.py" />
      <source>Area that starts a stream (ha)</source>
      <translation>河道起始集水面積 (ha)</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/delivery.py" />
      <source>Use the same value as for LS.</source>
      <translation>請使用與 LS 相同的值。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/delivery.py" />
      <source>Dry bulk density of sediment (t/m³)</source>
      <translation>泥砂乾總體密度 (t/m³)</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/delivery.py" />
      <source>Turns tonnes into cubic metres.</source>
      <translation>將公噸換算為立方公尺。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/delivery.py" />
      <source>Furthest snap to a stream (m)</source>
      <translation>貼齊河道的最大距離 (m)</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/delivery.py" />
      <source>Each point moves to the nearest stream within this.</source>
      <translation>各點會移至此距離內最近的河道。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/delivery.py" />
      <source>Highest delivery ratio</source>
      <translation>最大遞移率</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/delivery.py" />
      <source>SDRmax: the part of the soil that is fine enough to travel.</source>
      <translation>SDRmax：土壤中細到足以被搬運的比例。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/delivery.py" />
      <source>Calibration: IC0</source>
      <translation>率定：IC0</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/delivery.py" />
      <source>The index at which the ratio is half its highest. Lower exports more.</source>
      <translation>遞移率為最大值一半時的指數。值越低，輸出越多。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/delivery.py" />
      <source>Calibration: k</source>
      <translation>率定：k</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/delivery.py" />
      <source>The larger it is, the less the ratio depends on the index.</source>
      <translation>值越大，遞移率受指數的影響越小。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/delivery.py" />
      <source>Sediment delivery</source>
      <translation>泥砂遞移</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/delivery.py" />
      <source>sdr, sediment yield, export, connectivity, deposition, reservoir, outlet, invest</source>
      <translation>sdr, sediment yield, export, connectivity, deposition, reservoir, outlet, invest, 泥砂遞移率, 泥砂產量, 輸出, 連通性, 淤積, 水庫, 出口</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/delivery.py" />
      <source>
        Splits soil loss into what settles on the slopes and what reaches the streams, and gives the tonnes and cubic
        metres a year at each outlet or reservoir. Eroded = deposited + exported. Without outlets, the figures are for
        the whole area. The maps take the grid of the DEM, which should reach the ridges.

        The method is that of InVEST SDR. The connectivity index is IC = log10(Dup / Ddn). Dup is mean C x mean slope x
        the square root of the area (m²) upslope, and Ddn is the sum of d / (C x slope) over the metres d to the stream.
        Slope is held to 0.005-1 m/m and C to 0.001 or more. Export is loss x SDR, where SDR = SDRmax / (1 + exp((IC0 -
        IC) / k)). Calibrate IC0 and k against a measured yield where you can.

        Flow crosses cells without loss or C. Where it leaves the DEM before meeting a stream, the edge stands in for
        the stream. Streams neither erode nor trap, so an outlet's figures include those of outlets above it; the
        column local_t_yr leaves them out.
    </source>
      <translation>將土壤流失量分為淤積於坡面與進入河道兩部分，並求出各出口或水庫每年的公噸數與立方公尺數。沖蝕量 = 淤積量 + 輸出量。未給出口時，數值為全區的結果。地圖採用 DEM 的網格，DEM 應涵蓋至稜線。

方法同 InVEST SDR。連通性指數 IC = log10(Dup / Ddn)。Dup 為上坡的平均 C x 平均坡度 x 面積 (m²) 的平方根，Ddn 為沿途至河道各段距離 d（公尺）的 d / (C x 坡度) 總和。坡度限制在 0.005-1 m/m，C 至少為 0.001。輸出量為流失量 x SDR，其中 SDR = SDRmax / (1 + exp((IC0 - IC) / k))。請盡可能以實測泥砂產量率定 IC0 與 k。

水流會穿越沒有流失量或 C 的像元。若在遇到河道前便流出 DEM，則以邊界代替河道。河道既不沖蝕也不囚砂，因此出口的數值包含其上游各出口；local_t_yr 欄位則不含。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/delivery.py" />
      <source>Points, which snap to the nearest stream, or reservoir polygons. They may be nested.</source>
      <translation>點（會貼齊最近的河道）或水庫多邊形。集水範圍可互相包含。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/delivery.py" />
      <source>R x K x LS in t/ha/yr: soil loss with C and P set to 1. Only for avoided erosion.</source>
      <translation>R x K x LS，單位 t/ha/yr：即 C 與 P 為 1 時的土壤流失量。僅用於減少的沖蝕量。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/delivery.py" />
      <source>Otherwise an outlet has no totals if its catchment continues beyond DEM or LOSS.</source>
      <translation>否則，集水區超出 DEM 或 LOSS 範圍的出口不會有總量。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/delivery.py" />
      <source>Hectares, tonnes and cubic metres for the whole area (outlet all) and for each outlet.</source>
      <translation>全區（出口 all）及各出口的公頃數、公噸數與立方公尺數。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/delivery.py" />
      <source>In t/ha/yr, as from Soil loss (USLE). It may have gaps.</source>
      <translation>單位 t/ha/yr，如「土壤流失量 (USLE)」的輸出。可有缺值。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/delivery.py" />
      <source>Outlets or reservoirs</source>
      <translation>出口或水庫</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/delivery.py" />
      <source>Outlet name field</source>
      <translation>出口名稱欄位</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/delivery.py" />
      <source>Without it, outlets are numbered.</source>
      <translation>未指定時，出口以編號表示。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/delivery.py" />
      <source>Flow directions</source>
      <translation>流向</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/delivery.py" />
      <source>Use the same as for LS.</source>
      <translation>請使用與 LS 相同的設定。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/delivery.py" />
      <source>Soil loss of bare ground</source>
      <translation>裸露地的土壤流失量</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/delivery.py" />
      <source>Assume that the inputs cover every catchment</source>
      <translation>假設輸入資料涵蓋每個集水區</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/delivery.py" />
      <source>Sediment at the outlets</source>
      <translation>各出口的泥砂量</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/delivery.py" />
      <source>Eroded (t/yr)</source>
      <translation>沖蝕量 (t/yr)</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/delivery.py" />
      <source>Deposited (t/yr)</source>
      <translation>淤積量 (t/yr)</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/delivery.py" />
      <source>Exported (t/yr)</source>
      <translation>輸出量 (t/yr)</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/delivery.py" />
      <source>Export that reaches a stream within the DEM (t/yr)</source>
      <translation>在 DEM 內進入河道的輸出量 (t/yr)</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/delivery.py" />
      <source>Exported (m³/yr)</source>
      <translation>輸出量 (m³/yr)</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>Erosivity from rain gauges (EI30)</source>
      <translation>由雨量站求降雨沖蝕指數 (EI30)</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>rusle, r factor, storms, rainfall, time series, kinetic energy</source>
      <translation>rusle, r factor, storms, rainfall, time series, kinetic energy, R 因子, 降雨事件, 暴雨, 雨量, 時間序列, 動能</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>
        Finds the storms in rain-gauge series with steps of up to 60 minutes, and sums their EI30 by month and year
        into R, in MJ mm/(ha h yr) (Wischmeier and Smith 1978). E is the sum of e x depth, and I30 is twice the
        greatest depth in 30 minutes. With the stations' places, the result goes straight into Rainfall erosivity (R).

        e in MJ/(ha mm), from intensity i in mm/h, is 0.29 (1 - 0.72 exp(-0.05 i)) for brown_foster, the same with
        0.082 for rusle2, 0.119 + 0.0873 log10 i up to 0.283 for wischmeier_smith, and 0.1112 i^0.31 for verstraeten.

        The rusle rules part storms where 6 hours bring under 1.27 mm, and keep those with 12.7 mm, or 6.35 mm in 15
        minutes. The verstraeten rules part them where wet readings are 6 hours apart, and keep those with 1.27 mm.

        Empty and negative values and absent rows are gaps. R is the sum of twelve monthly means, each taken over the
        time on record. A series without runs of zeros is read as a list of wet steps only.

        Running totals and tipping-bucket logs are converted to steps. R from 60-minute steps is multiplied by 1.871
        (Yue et al. 2020). Other steps over 15 minutes need a time-step factor.
    </source>
      <translation>從時距不超過 60 分鐘的雨量站序列中找出降雨事件，並按月、按年加總其 EI30 而得 R，單位 MJ mm/(ha h yr) (Wischmeier and Smith 1978)。E 為 e x 雨量的總和，I30 為最大 30 分鐘雨量的兩倍。若提供測站位置，結果可直接用於「降雨沖蝕指數 (R)」。

e 的單位為 MJ/(ha mm)，由降雨強度 i (mm/h) 求得：brown_foster 為 0.29 (1 - 0.72 exp(-0.05 i))，rusle2 同式但改用 0.082，wischmeier_smith 為 0.119 + 0.0873 log10 i 且上限 0.283，verstraeten 為 0.1112 i^0.31。

rusle 規則在 6 小時雨量未達 1.27 mm 處分割降雨事件，並保留總量達 12.7 mm 或 15 分鐘達 6.35 mm 者。verstraeten 規則在有雨紀錄相隔 6 小時處分割，並保留達 1.27 mm 者。

空值、負值與缺少的資料列視為缺測。R 為十二個月平均值的總和，各月平均依有紀錄的時間計算。沒有連續零值的序列視為僅列出有雨時段。

累積雨量與傾斗式雨量計紀錄會轉換為各時段雨量。由 60 分鐘時距求得的 R 會乘以 1.871 (Yue et al. 2020)。其他超過 15 分鐘的時距需提供時距修正係數。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>A CSV, spreadsheet, text file or layer, with a rain column for each gauge or a station column.</source>
      <translation>CSV、試算表、文字檔或圖層，每個雨量站一個雨量欄，或含測站欄。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>Dates with times, or minutes of the year. By default, the first column of dates.</source>
      <translation>日期加時間，或一年中的第幾分鐘。預設為第一個日期欄。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>For gauges listed one below another. By default, a column called station, gauge or the like.</source>
      <translation>用於各站上下接續排列的表格。預設為名為 station、gauge 或類似名稱的欄位。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>Needed for two-digit years, and where no row tells day from month.</source>
      <translation>年份為兩位數，或沒有任何一列能區分日與月時必填。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>By default the commonest interval. Give it for a list of wet steps only.</source>
      <translation>預設為最常見的間隔。僅列出有雨時段時請提供。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>Points, or a table with longitude and latitude, that name the gauges.</source>
      <translation>標有雨量站名稱的點，或含經緯度的表格。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>For times in minutes of the year. By default, the year in the file's name.</source>
      <translation>用於以一年中第幾分鐘表示的時間。預設為檔名中的年份。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>auto takes them as gaps, unless the series lists only wet steps. dry also assumes whole years.</source>
      <translation>auto 視為缺測，除非序列僅列出有雨時段。dry 另假設紀錄為完整年度。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>Replaces the value in the storm rules.</source>
      <translation>取代降雨事件規則中的值。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>Months with less on record are left out of R.</source>
      <translation>紀錄少於此值的月份不計入 R。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>Multiplies EI30, to allow for the peaks that long steps hide. If unset, R from 60-minute steps is multiplied by 1.871, and other steps over 15 minutes need a value.</source>
      <translation>乘以 EI30，以補償長時距所掩蓋的尖峰。若未設定，由 60 分鐘時距求得的 R 會乘以 1.871，其他超過 15 分鐘的時距則需提供此值。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>interval: the depth of each step. cumulative: a running total, which may be reset. tips: one row for each event, summed into steps of 10 minutes by default. auto refuses an ambiguous series.</source>
      <translation>interval：各時段的雨量。cumulative：累積雨量，可歸零重計。tips：每次傾斗一列，預設加總為 10 分鐘時段。auto 會拒絕無法判定的序列。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>For values that count tips. Replaces the unit of rain.</source>
      <translation>用於數值為傾斗次數時。取代雨量單位。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>Greater depths, such as the missing-value code 99.9, are gaps.</source>
      <translation>大於此值的雨量（如缺測代碼 99.9）視為缺測。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>For a list of wet steps that covers whole years: 1 for January, 10 for October.</source>
      <translation>用於僅列出有雨時段且涵蓋完整年度的紀錄：1 為一月，10 為十月。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>Rain-gauge series</source>
      <translation>雨量站序列</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>Time column</source>
      <translation>時間欄位</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>Rain columns</source>
      <translation>雨量欄位</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>The depth in each step.</source>
      <translation>各時段的雨量。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>Station column</source>
      <translation>測站欄位</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>Series type</source>
      <translation>序列類型</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>Order of day, month and year</source>
      <translation>日、月、年的順序</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>Time step (minutes)</source>
      <translation>時距（分鐘）</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>Energy equation</source>
      <translation>動能公式</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>See the help for each.</source>
      <translation>各公式見說明。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>Storm rules</source>
      <translation>降雨事件規則</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>How storms are parted and kept.</source>
      <translation>降雨事件的分割與保留方式。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>Places of the stations</source>
      <translation>測站位置</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>Name field of the places</source>
      <translation>測站位置的名稱欄位</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>By default, the best match.</source>
      <translation>預設為最相符的欄位。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>Year</source>
      <translation>年份</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>Unit of rain</source>
      <translation>雨量單位</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>auto is the table's own, or mm.</source>
      <translation>auto 採用表格本身標示的單位，否則為 mm。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>Depth of one tip (mm)</source>
      <translation>每次傾斗的雨量 (mm)</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>Maximum valid depth in one step (mm)</source>
      <translation>單一時段的最大有效雨量 (mm)</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>First month of the year</source>
      <translation>年度起始月份</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>Absent rows are</source>
      <translation>缺少的資料列視為</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>Hours that part storms</source>
      <translation>分割降雨事件的時數</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>Rain allowed in those hours (mm)</source>
      <translation>該時數內容許的雨量 (mm)</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>Smallest erosive storm (mm)</source>
      <translation>有效降雨事件的最小雨量 (mm)</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>or rain in 15 minutes (mm; 0 for no such rule)</source>
      <translation>或 15 分鐘雨量（mm；0 表示不採用）</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>Least record of a month (%)</source>
      <translation>每月最低紀錄率 (%)</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>Time-step factor</source>
      <translation>時距修正係數</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>R by station</source>
      <translation>各測站的 R</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>Mean annual and monthly R, with coverage.</source>
      <translation>年平均與月平均 R，以及紀錄完整度。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>Storms</source>
      <translation>降雨事件</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>Depth, energy, I30 and EI30 of each.</source>
      <translation>各事件的雨量、動能、I30 與 EI30。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>Sums by month</source>
      <translation>各月總和</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>Recorded rain and EI30.</source>
      <translation>記錄到的雨量與 EI30。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>Sums by year</source>
      <translation>各年總和</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>Gaps</source>
      <translation>缺測</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>Each period without a record.</source>
      <translation>每段沒有紀錄的期間。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>R, as the mean of the stations</source>
      <translation>R（各測站平均）</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>Sum of EI30 over all storms</source>
      <translation>所有降雨事件的 EI30 總和</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>Erosive storms</source>
      <translation>有效降雨事件數</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/erosivity.py" />
      <source>Time on record at the least complete station (%)</source>
      <translation>最不完整測站的紀錄率 (%)</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/fieldcheck.py" />
      <source>Check against field measurements</source>
      <translation>以現地量測檢核</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/fieldcheck.py" />
      <source>erosion pins, plots, validation, bias, rmse, bulk density</source>
      <translation>erosion pins, plots, validation, bias, rmse, bulk density, 沖蝕針, 試區, 驗證, 偏差, 均方根誤差, 總體密度</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/fieldcheck.py" />
      <source>
        Compares a soil-loss map with erosion pins or plots, in a report with bias, error and a scatter plot. A point
        takes the value of its cell, and a polygon the mean over its area.

        Depths are converted by bulk density: t/ha/yr = 10 x mm/yr x t/m3. The default of 1.4 t/m3 is that of
        "Determining Cover Management Factor with Remote Sensing and Spatial Analysis for Improving Long-Term Soil Loss
        Estimation in Watersheds". Loss is positive and deposition negative.

        Error is map minus measurement, in t/ha/yr, and bias is its mean. The Nash-Sutcliffe efficiency is 1 - mean
        squared error / variance of the measurements: 1 is perfect, and 0 is no better than their mean.
    </source>
      <translation>比較土壤流失圖與沖蝕針或試區資料，並產生含偏差、誤差與散布圖的報告。點取其所在像元的值，多邊形取其範圍內的平均值。

深度以總體密度換算：t/ha/yr = 10 x mm/yr x t/m3。預設值 1.4 t/m3 取自 "Determining Cover Management Factor with Remote Sensing and Spatial Analysis for Improving Long-Term Soil Loss Estimation in Watersheds"。流失為正，淤積為負。

誤差為地圖值減量測值，單位 t/ha/yr，偏差為其平均。Nash-Sutcliffe 效率係數為 1 - 均方誤差 / 量測值的變異數：1 為完全吻合，0 表示不優於量測平均值。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/fieldcheck.py" />
      <source>By default, the unit in the field's name, as in loss_t_ha_yr, or else mm/yr.</source>
      <translation>預設採用欄位名稱中的單位（如 loss_t_ha_yr），否則為 mm/yr。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/fieldcheck.py" />
      <source>Converts mm/yr. The same number as in g/cm3.</source>
      <translation>用於換算 mm/yr。數值與 g/cm3 相同。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/fieldcheck.py" />
      <source>Measured and mapped loss at each site.</source>
      <translation>各測點的實測與地圖流失量。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/fieldcheck.py" />
      <source>A map in t/ha/yr.</source>
      <translation>單位為 t/ha/yr 的地圖。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/fieldcheck.py" />
      <source>Pins or plots</source>
      <translation>沖蝕針或試區</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/fieldcheck.py" />
      <source>Points or polygons, in any CRS.</source>
      <translation>點或多邊形，CRS 不拘。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/fieldcheck.py" />
      <source>Measured loss</source>
      <translation>實測流失量</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/fieldcheck.py" />
      <source>Per year, with loss positive.</source>
      <translation>每年的量，流失為正。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/fieldcheck.py" />
      <source>Units of the measurements</source>
      <translation>量測值的單位</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/fieldcheck.py" />
      <source>Bulk density (t/m3)</source>
      <translation>總體密度 (t/m3)</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/fieldcheck.py" />
      <source>Bulk density field</source>
      <translation>總體密度欄位</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/fieldcheck.py" />
      <source>In t/m3, for sites with their own.</source>
      <translation>單位 t/m3，用於自有密度值的測點。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/fieldcheck.py" />
      <source>Site name field</source>
      <translation>測點名稱欄位</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/fieldcheck.py" />
      <source>By default, sites are numbered.</source>
      <translation>預設以編號表示測點。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/fieldcheck.py" />
      <source>Bias, error, a scatter plot and each site's values.</source>
      <translation>偏差、誤差、散布圖及各測點的值。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/fieldcheck.py" />
      <source>Table by site</source>
      <translation>測點表</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/fieldcheck.py" />
      <source>Sites compared</source>
      <translation>比較的測點數</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/fieldcheck.py" />
      <source>Mean measured loss (t/ha/yr)</source>
      <translation>平均實測流失量 (t/ha/yr)</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/fieldcheck.py" />
      <source>Mean mapped loss at the sites (t/ha/yr)</source>
      <translation>測點處的平均地圖流失量 (t/ha/yr)</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/fieldcheck.py" />
      <source>Bias (t/ha/yr)</source>
      <translation>偏差 (t/ha/yr)</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/fieldcheck.py" />
      <source>Mean absolute error (t/ha/yr)</source>
      <translation>平均絕對誤差 (t/ha/yr)</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/fieldcheck.py" />
      <source>Root mean square error (t/ha/yr)</source>
      <translation>均方根誤差 (t/ha/yr)</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/fieldcheck.py" />
      <source>Correlation</source>
      <translation>相關係數</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/fieldcheck.py" />
      <source>Nash-Sutcliffe efficiency</source>
      <translation>Nash-Sutcliffe 效率係數</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/kfactor.py" />
      <source>Soil erodibility (K)</source>
      <translation>土壤沖蝕指數 (K)</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/kfactor.py" />
      <source>k factor, texture, sand, silt, clay, soilgrids, epic, nomograph, rusle</source>
      <translation>k factor, texture, sand, silt, clay, soilgrids, epic, nomograph, rusle, K 因子, 土壤沖蝕性, 質地, 砂粒, 坋粒, 黏粒, 列線圖</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/kfactor.py" />
      <source>
        Works out K in t ha h/(ha MJ mm) from topsoil sand, silt, clay and organic carbon, given as rasters or as
        fields of soil polygons. For SoilGrids, set texture to g/kg and carbon to dg/kg.

        epic (Williams), in per cent with n = 1 - sand/100: K = 0.1317 x (0.2 + 0.3 exp(-0.0256 sand (1 - silt/100)))
        x (silt/(clay + silt))^0.3 x (1 - 0.25 C/(C + exp(3.72 - 2.95 C))) x (1 - 0.7 n/(n + exp(22.9 n - 5.51))).

        nomograph (Wischmeier and Smith 1978): K = 0.1317 x (0.00021 M^1.14 (12 - OM) + 3.25 (structure - 2) + 2.5
        (permeability - 3))/100, where M = (silt + very fine sand) x (100 - clay) and OM = 1.72 C. Silt + very fine
        sand is capped at 70 % and OM at 4 %. Structure and permeability are under Advanced.

        Sand, silt and clay must add up to 100 % within 10, and are scaled to 100. Where all three are 0, as over water
        and towns in SoilGrids, K is missing.
    </source>
      <translation>由表土的砂粒、坋粒、黏粒與有機碳計算 K，單位 t ha h/(ha MJ mm)；輸入可為網格或土壤多邊形的欄位。使用 SoilGrids 時，質地請設為 g/kg，有機碳設為 dg/kg。

epic (Williams)，以百分比計，n = 1 - sand/100：K = 0.1317 x (0.2 + 0.3 exp(-0.0256 sand (1 - silt/100))) x (silt/(clay + silt))^0.3 x (1 - 0.25 C/(C + exp(3.72 - 2.95 C))) x (1 - 0.7 n/(n + exp(22.9 n - 5.51)))。

nomograph (Wischmeier and Smith 1978)：K = 0.1317 x (0.00021 M^1.14 (12 - OM) + 3.25 (structure - 2) + 2.5 (permeability - 3))/100，其中 M = (silt + very fine sand) x (100 - clay)，OM = 1.72 C。坋粒加極細砂的上限為 70 %，OM 的上限為 4 %。土壤構造與滲透性位於進階參數。

砂粒、坋粒與黏粒的總和須為 100 %（容許差 10），並會按比例調整為 100。三者皆為 0 之處（如 SoilGrids 的水體與城鎮），K 為缺值。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/kfactor.py" />
      <source>Needed for polygons. By default, the grid of the finest texture raster.</source>
      <translation>使用多邊形時必填。預設為最細的質地網格。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/kfactor.py" />
      <source>Grid to match</source>
      <translation>要對齊的網格</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/kfactor.py" />
      <source>K factor</source>
      <translation>K 因子</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/kfactor.py" />
      <source>A GeoTIFF in t ha h/(ha MJ mm).</source>
      <translation>單位為 t ha h/(ha MJ mm) 的 GeoTIFF。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/kfactor.py" />
      <source>Mean K (t ha h/(ha MJ mm))</source>
      <translation>平均 K (t ha h/(ha MJ mm))</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/lsfactor.py" />
      <source>LS factor (slope length and steepness)</source>
      <translation>LS 因子（坡長與坡度）</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/lsfactor.py" />
      <source>usle, rusle, topographic factor, slope length, flow accumulation, dem, barriers, parcels</source>
      <translation>usle, rusle, topographic factor, slope length, flow accumulation, dem, barriers, parcels, 地形因子, 坡長, 坡度, 累積流量, 數值高程模型, 阻隔, 坵塊</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/lsfactor.py" />
      <source>
        Writes the USLE's topographic factor LS, which has no unit. The DEM needs no preparation: it may be in degrees
        or feet, and flow crosses its pits and flats. It should reach the ridges above the area of interest. Channels
        are left as nodata, because the USLE does not describe them.

        Slope length restarts below barriers, given as any number of line, polygon or raster layers. Parcels act by
        their boundaries; give wide roads as barriers over their whole area. Channels are still found from the full
        drainage area.

        desmet_govers: L = (b^(m+1) - a^(m+1)) / ((b - a) 22.13^m), where a and b are the metres of slope above a
        cell's upper and lower edge, as drained area over contour width (Desmet and Govers 1996). With slope angle t,
        S = 10.8 sin t + 0.03 below 9 %, else 16.8 sin t - 0.5, and m rises with t (McCool et al. 1987, 1989).

        nearing: the same L, with S = -1.5 + 17 / (1 + exp(2.3 - 6.1 sin t)) (Nearing 1997).

        wischmeier_smith: the same L with m from 0.2 to 0.5, and S = 65.41 sin² t + 4.56 sin t + 0.065 (Wischmeier and
        Smith 1978). On a 60 % slope this S is 2.4 times McCool's.

        moore_burch: LS = (b / 22.13)^0.4 (sin t / 0.0896)^1.3 (Moore and Burch 1986).
    </source>
      <translation>輸出 USLE 的地形因子 LS（無單位）。DEM 不需前處理：單位可為度或英尺，水流會穿越窪地與平地。DEM 應涵蓋至研究區上方的稜線。USLE 不適用於河道，因此河道為 nodata。

坡長在阻隔物下方重新起算；阻隔物可為任意數量的線、多邊形或網格圖層。坵塊以其邊界作用；寬的道路請設為全面積阻隔物。河道仍依完整集水面積判定。

desmet_govers：L = (b^(m+1) - a^(m+1)) / ((b - a) 22.13^m)，a 與 b 為像元上緣與下緣以上的坡長（公尺），即集水面積除以等高線寬度 (Desmet and Govers 1996)。坡角為 t 時，坡度未達 9 % 者 S = 10.8 sin t + 0.03，否則為 16.8 sin t - 0.5，m 隨 t 增加 (McCool et al. 1987, 1989)。

nearing：L 相同，S = -1.5 + 17 / (1 + exp(2.3 - 6.1 sin t)) (Nearing 1997)。

wischmeier_smith：L 相同但 m 為 0.2 至 0.5，S = 65.41 sin² t + 4.56 sin t + 0.065 (Wischmeier and Smith 1978)。在 60 % 的坡面上，此 S 為 McCool 的 2.4 倍。

moore_burch：LS = (b / 22.13)^0.4 (sin t / 0.0896)^1.3 (Moore and Burch 1986)。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/lsfactor.py" />
      <source>Flow is routed on this raster's grid.</source>
      <translation>水流在此網格上演算。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/lsfactor.py" />
      <source>LS factor</source>
      <translation>LS 因子</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/lsfactor.py" />
      <source>A GeoTIFF with one band, ls.</source>
      <translation>單一波段 ls 的 GeoTIFF。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/pfactor.py" />
      <source>Support practice (P)</source>
      <translation>水土保持處理因子 (P)</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/pfactor.py" />
      <source>p factor, contouring, terraces, conservation, strip cropping, rusle</source>
      <translation>p factor, contouring, terraces, conservation, strip cropping, rusle, P 因子, 等高耕作, 平台階段, 水土保持, 條栽</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/pfactor.py" />
      <source>
        Maps P, the ratio from 0 to 1 of soil loss with a practice to that with tillage up and down the slope.

        With only a DEM, all land is taken as farmed along the contour. P is 0.6 below a slope of 2.5 %, 0.5 to 8.5 %,
        0.6 to 12.5 %, 0.7 to 16.5 %, 0.8 to 20.5 %, 0.9 to 25.5 % and 1 above (Taiwan's soil and water conservation
        handbook, page 153). The handbook's limits on slope length, from 120 m down to 15 m, are not applied.

        With a land-cover map or polygons, a table gives each class its P, and the classes listed as contoured are
        multiplied by the P of contouring. Polygons need no table if their field holds P itself; with no field, all of
        them are contoured. Land outside the polygons has P = 1.
    </source>
      <translation>繪製 P，即採行某處理時與順坡耕作時土壤流失量的比值，介於 0 至 1。

僅提供 DEM 時，所有土地均視為等高耕作。坡度未達 2.5 % 時 P 為 0.6，至 8.5 % 為 0.5，至 12.5 % 為 0.6，至 16.5 % 為 0.7，至 20.5 % 為 0.8，至 25.5 % 為 0.9，更陡則為 1（臺灣水土保持手冊第 153 頁）。未套用手冊中 120 m 至 15 m 的坡長限制。

提供土地覆蓋圖或多邊形時，由表格指定各類別的 P，列為等高耕作的類別再乘以等高耕作的 P。若多邊形的欄位即為 P，則不需表格；未指定欄位時，全部視為等高耕作。多邊形以外的土地 P = 1。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/pfactor.py" />
      <source>Gives the slope for contouring, and the grid of the result.</source>
      <translation>提供等高耕作所需的坡度及結果的網格。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/pfactor.py" />
      <source>A raster of class codes, or polygons. Without it, all land is contoured.</source>
      <translation>類別代碼網格或多邊形。未提供時，所有土地均視為等高耕作。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/pfactor.py" />
      <source>Codes or names, parted by commas, such as 211, 221. Needs the DEM.</source>
      <translation>代碼或名稱，以半形逗號分隔，如 211, 221。需要 DEM。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/pfactor.py" />
      <source>Class codes or names. By default, a column called code, name, class or the like.</source>
      <translation>類別代碼或名稱。預設為名為 code、name、class 或類似名稱的欄位。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/pfactor.py" />
      <source>Land cover or practices</source>
      <translation>土地覆蓋或水土保持處理</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/pfactor.py" />
      <source>Class or P field</source>
      <translation>類別或 P 欄位</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/pfactor.py" />
      <source>The polygons' class, or their P from 0 to 1.</source>
      <translation>多邊形的類別，或其 0 至 1 的 P 值。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/pfactor.py" />
      <source>Contoured classes</source>
      <translation>等高耕作的類別</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/pfactor.py" />
      <source>Table of P</source>
      <translation>P 值表</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/pfactor.py" />
      <source>A CSV, spreadsheet or layer with a row for each class.</source>
      <translation>每個類別一列的 CSV、試算表或圖層。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/pfactor.py" />
      <source>Class column</source>
      <translation>類別欄位</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/pfactor.py" />
      <source>P column</source>
      <translation>P 欄位</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/pfactor.py" />
      <source>By default, one called p, p_factor or the like.</source>
      <translation>預設為名為 p、p_factor 或類似名稱的欄位。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/pfactor.py" />
      <source>By default, that of the DEM, or else the map.</source>
      <translation>預設為 DEM 的網格，否則為地圖的網格。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/pfactor.py" />
      <source>P factor</source>
      <translation>P 因子</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/pfactor.py" />
      <source>A GeoTIFF of ratios from 0 to 1.</source>
      <translation>比值介於 0 至 1 的 GeoTIFF。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/pfactor.py" />
      <source>Mean P</source>
      <translation>平均 P</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/rfactor.py" />
      <source>Rainfall erosivity (R)</source>
      <translation>降雨沖蝕指數 (R)</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/rfactor.py" />
      <source>rusle, precipitation, fournier, stations, interpolation, kriging</source>
      <translation>rusle, precipitation, fournier, stations, interpolation, kriging, R 因子, 降水, 雨量, 測站, 內插, 克利金</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/rfactor.py" />
      <source>
        Maps R in MJ mm/(ha h yr) from annual rainfall P or twelve monthly totals p, in mm. Give rasters, or stations
        with rainfall or ready R. R is interpolated between stations, and checked by leaving each one out in turn.

        The relations are regional: at 2,500 mm they give 8,700 to 23,200. They are a fallback for places without R
        from recording gauges.

        renard_freimund (Renard and Freimund 1994), for the continental United States: 0.0483 P^1.61 to 850 mm, then
        587.8 - 1.219 P + 0.004105 P^2. It climbs steeply in wet climates.

        fournier (the same source and region), for seasonal rain: with F = sum of p^2 / P, 0.7397 F^1.847 below 55,
        then 95.77 - 6.081 F + 0.477 F^2.

        lo (Lo et al. 1985), for Hawaii: 38.46 + 3.48 P.

        taiwan_north and taiwan_central_mountains (Taiwan's soil and water conservation handbook), for those regions:
        17.02 x 0.000911 P^1.71557 and 17.02 x 0.020653 P^1.35072.

        power: a x P^b with your own region's a and b, set under Advanced.
    </source>
      <translation>由年雨量 P 或十二個月雨量 p (mm) 繪製 R，單位 MJ mm/(ha h yr)。請提供網格，或帶有雨量或現成 R 值的測站。R 在測站間內插，並以逐站留一法檢核。

這些關係式具區域性：雨量 2,500 mm 時，結果介於 8,700 至 23,200。它們是缺乏自記雨量站 R 值時的替代方案。

renard_freimund (Renard and Freimund 1994)，適用美國本土：850 mm 以下為 0.0483 P^1.61，以上為 587.8 - 1.219 P + 0.004105 P^2。在潮濕氣候下會急遽上升。

fournier（來源與區域同上），適用季節性降雨：F = p^2 / P 的總和，未達 55 時為 0.7397 F^1.847，其後為 95.77 - 6.081 F + 0.477 F^2。

lo (Lo et al. 1985)，適用夏威夷：38.46 + 3.48 P。

taiwan_north 與 taiwan_central_mountains（臺灣水土保持手冊），分別適用臺灣北部與中部山區：17.02 x 0.000911 P^1.71557 與 17.02 x 0.020653 P^1.35072。

power：a x P^b，在進階參數中設定您所在區域的 a 與 b。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/rfactor.py" />
      <source>Points, or a table with longitude and latitude such as Erosivity from rain gauges writes.</source>
      <translation>點，或含經緯度的表格，如「由雨量站求降雨沖蝕指數」的輸出。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/rfactor.py" />
      <source>One annual field or twelve monthly ones. By default r, or jan to dec, or rainfall.</source>
      <translation>一個年值欄位或十二個月值欄位。預設為 r、jan 至 dec，或 rainfall。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/rfactor.py" />
      <source>Rainfall in mm, or R in SI units. auto goes by the fields' names.</source>
      <translation>雨量 (mm) 或 SI 單位的 R。auto 依欄位名稱判斷。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/rfactor.py" />
      <source>Inverse distance squared to the nearest 12, or ordinary kriging with a linear variogram.</source>
      <translation>最近 12 站的距離平方反比法，或採線性變異圖的普通克利金法。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/rfactor.py" />
      <source>By default the rainfall's own grid, or the stations' extent with a margin.</source>
      <translation>預設為雨量本身的網格，或測站範圍外加邊距。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/rfactor.py" />
      <source>For stations without a grid to match. By default a 500th of their extent.</source>
      <translation>用於沒有網格可對齊的測站。預設為其範圍的 500 分之一。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/rfactor.py" />
      <source>Each station's R, and what the other stations predict there.</source>
      <translation>各測站的 R，以及其他測站對該處的預測值。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/rfactor.py" />
      <source>or stations</source>
      <translation>或測站</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/rfactor.py" />
      <source>Rainfall or R fields</source>
      <translation>雨量或 R 欄位</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/rfactor.py" />
      <source>The fields hold</source>
      <translation>欄位內容為</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/rfactor.py" />
      <source>Interpolation</source>
      <translation>內插法</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/rfactor.py" />
      <source>Cell size (m)</source>
      <translation>像元大小 (m)</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/rfactor.py" />
      <source>R factor</source>
      <translation>R 因子</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/rfactor.py" />
      <source>A GeoTIFF in MJ mm/(ha h yr).</source>
      <translation>單位為 MJ mm/(ha h yr) 的 GeoTIFF。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/rfactor.py" />
      <source>Leave-one-out table</source>
      <translation>留一法檢核表</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/rfactor.py" />
      <source>Mean R</source>
      <translation>平均 R</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/rfactor.py" />
      <source>Leave-one-out root mean square error</source>
      <translation>留一法均方根誤差</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/rfactor.py" />
      <source>Leave-one-out mean absolute error</source>
      <translation>留一法平均絕對誤差</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/rfactor.py" />
      <source>Leave-one-out mean error</source>
      <translation>留一法平均誤差</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/scenario.py" />
      <source>Soil loss avoided by a scenario</source>
      <translation>情境減少的土壤流失量</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/scenario.py" />
      <source>what if, treatment, conservation, reforestation, priority, tonnes avoided</source>
      <translation>what if, treatment, conservation, reforestation, priority, tonnes avoided, 情境分析, 治理, 水土保持, 造林, 優先順序, 減量</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/scenario.py" />
      <source>
        Changes cover or practice, inside polygons or everywhere, and gives the soil loss avoided as a map in t/ha/yr
        and in tonnes a year by zone: avoided = R x K x LS x (C x P - new C x new P), after Wischmeier and Smith (1978).
        It is negative where the change adds erosion.

        Give today's factors as for Soil loss (USLE). Give the new C, the new P or both, as a raster, a number or a
        field of the polygons. Where a new value is missing, today's stays. Polygons count the exact part of each cell
        that they cover; where they overlap, the later one applies.

        With a number of hectares, it also ranks the ground by the loss avoided per hectare, and maps the best. Where
        equally good cells exceed the hectares left, each gets the same share.
    </source>
      <translation>在多邊形內或全區改變覆蓋或處理方式，求出減少的土壤流失量，輸出為 t/ha/yr 的地圖及各分區每年的公噸數：減少量 = R x K x LS x (C x P - 新 C x 新 P)，依據 Wischmeier and Smith (1978)。改變會加劇沖蝕之處為負值。

現況因子的給法同「土壤流失量 (USLE)」。新的 C、新的 P 或兩者可用網格、數值或多邊形欄位提供。缺少新值之處維持現況。多邊形依其覆蓋各像元的實際比例計算；重疊處以較後者為準。

若給定公頃數，還會依每公頃減少量排序土地，並繪出效益最佳者。效益相同的像元超過剩餘公頃數時，各分得相同比例。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/scenario.py" />
      <source>Finds where this much of the treatment avoids the most.</source>
      <translation>找出以此面積治理時減少量最大的位置。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/scenario.py" />
      <source>The share of each cell to treat, and the loss that avoids. Needs the hectares to treat.</source>
      <translation>各像元應治理的比例及因而減少的流失量。需要治理公頃數。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/scenario.py" />
      <source>Tonnes before, after and avoided, for the whole area (zone all) and each zone.</source>
      <translation>全區（分區 all）及各分區治理前、治理後與減少的公噸數。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/scenario.py" />
      <source>Hectares to treat</source>
      <translation>治理公頃數</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/scenario.py" />
      <source>Soil loss avoided</source>
      <translation>減少的土壤流失量</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/scenario.py" />
      <source>In t/ha/yr; negative where loss rises.</source>
      <translation>單位 t/ha/yr；流失增加處為負值。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/scenario.py" />
      <source>Soil loss in the scenario</source>
      <translation>情境下的土壤流失量</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/scenario.py" />
      <source>In t/ha/yr.</source>
      <translation>單位 t/ha/yr。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/scenario.py" />
      <source>Best ground to treat</source>
      <translation>最佳治理區位</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/scenario.py" />
      <source>Tonnes avoided by zone</source>
      <translation>各分區減少的公噸數</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/scenario.py" />
      <source>Soil loss today (t/yr)</source>
      <translation>現況土壤流失量 (t/yr)</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/scenario.py" />
      <source>Soil loss in the scenario (t/yr)</source>
      <translation>情境下的土壤流失量 (t/yr)</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/scenario.py" />
      <source>Soil loss avoided (t/yr)</source>
      <translation>減少的土壤流失量 (t/yr)</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/scenario.py" />
      <source>Area of the best ground (ha)</source>
      <translation>最佳區位面積 (ha)</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/scenario.py" />
      <source>Soil loss avoided on the best ground (t/yr)</source>
      <translation>最佳區位減少的土壤流失量 (t/yr)</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/usle.py" />
      <source>Soil loss (USLE)</source>
      <translation>土壤流失量 (USLE)</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/usle.py" />
      <source>rusle, erosion, tonnes, zones, zonal</source>
      <translation>rusle, erosion, tonnes, zones, zonal, 通用土壤流失公式, 沖蝕, 侵蝕, 公噸, 分區</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/usle.py" />
      <source>
        Multiplies the factors of the Universal Soil Loss Equation, A = R x K x LS x C x P (Wischmeier and Smith 1978),
        into sheet and rill erosion in t/ha/yr, with its mean and its tonnes a year for the whole area and by zone.

        Give each factor as a raster or as one number. R is in MJ mm/(ha h yr) and K in t ha h/(ha MJ mm); for US
        customary values, set their units to us. The result is always in metric tonnes and hectares.

        The result takes the grid of LS, or else of C, or else the finest one. Other rasters are averaged onto it by
        area. LS and C define the study area, and R and K must cover 95 % of it by default. P is 1 where it is NoData.
        Zones count the exact part of each cell that they cover.
    </source>
      <translation>將通用土壤流失公式的各因子相乘，A = R x K x LS x C x P (Wischmeier and Smith 1978)，求得層狀與紋溝沖蝕量 (t/ha/yr)，以及全區與各分區的平均值和每年公噸數。

各因子可為網格或單一數值。R 的單位為 MJ mm/(ha h yr)，K 為 t ha h/(ha MJ mm)；若為美制數值，請將其單位設為 us。結果一律以公噸與公頃表示。

結果採用 LS 的網格，其次為 C 的網格，再其次為最細的網格。其他網格依面積平均至其上。LS 與 C 界定研究範圍，R 與 K 預設須涵蓋其 95 %。P 為 NoData 處視為 1。分區依其覆蓋各像元的實際比例計算。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/usle.py" />
      <source>Hectares, mean and total for the whole area (zone all) and for each zone.</source>
      <translation>全區（分區 all）及各分區的公頃數、平均值與總量。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/usle.py" />
      <source>A GeoTIFF in t/ha/yr.</source>
      <translation>單位為 t/ha/yr 的 GeoTIFF。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/usle.py" />
      <source>Table by zone</source>
      <translation>分區表</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/usle.py" />
      <source>Mean soil loss (t/ha/yr)</source>
      <translation>平均土壤流失量 (t/ha/yr)</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/usle.py" />
      <source>Total soil loss (t/yr)</source>
      <translation>土壤流失總量 (t/yr)</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/zonalsummary.py" />
      <source>Soil loss by zone</source>
      <translation>分區土壤流失量</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/zonalsummary.py" />
      <source>zonal statistics, parcels, sub-basins, severity, tolerance, percentiles, rank</source>
      <translation>zonal statistics, parcels, sub-basins, severity, tolerance, percentiles, rank, 分區統計, 坵塊, 子集水區, 嚴重程度, 容許流失量, 百分位數, 排名</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/zonalsummary.py" />
      <source>
        Sums up soil-loss rasters in t/ha/yr, for any number of dates, by sub-basin, parcel or class: hectares, mean,
        percentiles, tonnes a year, hectares in each severity class and above a tolerable loss, and rank.

        Every cell counts by the ground that it shares with the zone, so zones may overlap or be smaller than a cell.
        Tonnes = the sum of loss x hectares. A percentile is the least loss with that share of the area at or below it.
        A loss equal to a break belongs to the lower class. Rank 1 has the highest mean, and rank_total 1 the most
        tonnes. Missing cells are left out, and reported as missing_ha.

        The table has a row for each date and zone; zone all is the whole raster. The layer has the figures of the last
        date, and the mean and tonnes of every date. A raster with no date of its own goes by its file name.
    </source>
      <translation>依子集水區、坵塊或類別，彙整任意期數的土壤流失網格 (t/ha/yr)：公頃數、平均值、百分位數、每年公噸數、各嚴重等級及超過容許流失量的公頃數，以及排名。

每個像元依其與分區重疊的面積計算，因此分區可以重疊或小於一個像元。公噸數 = 流失量 x 公頃數的總和。百分位數是使該比例的面積不高於它的最小流失量。流失量等於分級界限時歸入較低等級。rank 為 1 者平均值最高，rank_total 為 1 者公噸數最多。缺值像元不予計入，並以 missing_ha 回報。

表格中每個日期與分區各一列；分區 all 為整張網格。圖層含最後一期的各項數值，以及每一期的平均值與公噸數。本身沒有日期的網格以檔名稱呼。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/zonalsummary.py" />
      <source>Rising upper limits of the classes, such as 5; 10; 20.</source>
      <translation>各等級由小到大的上限，如 5; 10; 20。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/zonalsummary.py" />
      <source>Tolerance depends on the soil and on local rules, so set your own.</source>
      <translation>容許量取決於土壤與當地規定，請自行設定。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/zonalsummary.py" />
      <source>One feature for each zone, coloured by the severity of its mean loss.</source>
      <translation>每個分區一個圖徵，依平均流失量的嚴重程度上色。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/zonalsummary.py" />
      <source>In t/ha/yr: a raster or a band for each date, on any grids.</source>
      <translation>單位 t/ha/yr：每個日期一張網格或一個波段，網格不拘。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/zonalsummary.py" />
      <source>Severity breaks (t/ha/yr)</source>
      <translation>嚴重程度分級界限 (t/ha/yr)</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/zonalsummary.py" />
      <source>Tolerable loss (t/ha/yr)</source>
      <translation>容許流失量 (t/ha/yr)</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/zonalsummary.py" />
      <source>Percentiles</source>
      <translation>百分位數</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/zonalsummary.py" />
      <source>0 is the least and 100 the most.</source>
      <translation>0 為最小值，100 為最大值。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/zonalsummary.py" />
      <source>Table by date and zone</source>
      <translation>各日期與分區的表格</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/zonalsummary.py" />
      <source>A row for each date and zone.</source>
      <translation>每個日期與分區各一列。</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/zonalsummary.py" />
      <source>Mean soil loss at the last date (t/ha/yr)</source>
      <translation>最後一期的平均土壤流失量 (t/ha/yr)</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/zonalsummary.py" />
      <source>Total soil loss at the last date (t/yr)</source>
      <translation>最後一期的土壤流失總量 (t/yr)</translation>
    </message>
    <message>
      <location filename="../algorithms/erosion/zonalsummary.py" />
      <source>Area above the tolerable loss at the last date (ha)</source>
      <translation>最後一期超過容許流失量的面積 (ha)</translation>
    </message>
    <message>
      <location filename="../algorithms/factors.py" />
      <source>Rainfall erosivity R</source>
      <translation>降雨沖蝕指數 R</translation>
    </message>
    <message>
      <location filename="../algorithms/factors.py" />
      <source>Soil erodibility K</source>
      <translation>土壤沖蝕指數 K</translation>
    </message>
    <message>
      <location filename="../algorithms/factors.py" />
      <source>Slope length and steepness LS</source>
      <translation>坡長與坡度因子 LS</translation>
    </message>
    <message>
      <location filename="../algorithms/factors.py" />
      <source>Cover factor C</source>
      <translation>覆蓋與管理因子 C</translation>
    </message>
    <message>
      <location filename="../algorithms/factors.py" />
      <source>Support practice factor P</source>
      <translation>水土保持處理因子 P</translation>
    </message>
    <message>
      <location filename="../algorithms/factors.py" />
      <source>In MJ mm/(ha h yr), unless its units are set to us.</source>
      <translation>單位為 MJ mm/(ha h yr)，除非單位設為 us。</translation>
    </message>
    <message>
      <location filename="../algorithms/factors.py" />
      <source>In t ha h/(ha MJ mm), mostly 0.005 to 0.07, unless its units are set to us.</source>
      <translation>單位為 t ha h/(ha MJ mm)，多介於 0.005 至 0.07，除非單位設為 us。</translation>
    </message>
    <message>
      <location filename="../algorithms/factors.py" />
      <source>0 or more, with no unit.</source>
      <translation>0 以上，無單位。</translation>
    </message>
    <message>
      <location filename="../algorithms/factors.py" />
      <source>From 0 to 1.</source>
      <translation>介於 0 至 1。</translation>
    </message>
    <message>
      <location filename="../algorithms/factors.py" />
      <source>From 0 to 1. It is 1, no practice, where it is NoData or left out.</source>
      <translation>介於 0 到 1。未提供或為 NoData 處為 1，表示無水土保持措施。</translation>
    </message>
    <message>
      <location filename="../algorithms/factors.py" />
      <source>si is MJ mm/(ha h yr). us is hundreds of ft tonf in/(acre h yr), and is multiplied by 17.02.</source>
      <translation>si 為 MJ mm/(ha h yr)。us 為 hundreds of ft tonf in/(acre h yr)，會乘以 17.02。</translation>
    </message>
    <message>
      <location filename="../algorithms/factors.py" />
      <source>si is t ha h/(ha MJ mm). us is ton acre h/(hundreds of acre ft tonf in), and is multiplied by 0.1317.</source>
      <translation>si 為 t ha h/(ha MJ mm)。us 為 ton acre h/(hundreds of acre ft tonf in)，會乘以 0.1317。</translation>
    </message>
    <message>
      <location filename="../algorithms/factors.py" />
      <source>A raster in any CRS and cell size.</source>
      <translation>網格，CRS 與像元大小不拘。</translation>
    </message>
    <message>
      <location filename="../algorithms/factors.py" />
      <source>or one value of {}</source>
      <translation>或 {} 的單一值</translation>
    </message>
    <message>
      <location filename="../algorithms/factors.py" />
      <source>For the whole area.</source>
      <translation>適用於全區。</translation>
    </message>
    <message>
      <location filename="../algorithms/factors.py" />
      <source>Units of {} (si is {})</source>
      <translation>{} 的單位（si 為 {}）</translation>
    </message>
    <message>
      <location filename="../algorithms/factors.py" />
      <source>The run is refused if R or K is NoData on more of the area that has LS and C.</source>
      <translation>在具有 LS 與 C 的範圍內，若 R 或 K 為 NoData 的比例超過此值，則拒絕執行。</translation>
    </message>
    <message>
      <location filename="../algorithms/factors.py" />
      <source>Maximum area without R or K (%)</source>
      <translation>缺少 R 或 K 的面積上限 (%)</translation>
    </message>
    <message>
      <location filename="../algorithms/factors.py" />
      <source>New P from the look-up table</source>
      <translation>來自對照表的新 P</translation>
    </message>
    <message>
      <location filename="../algorithms/factors.py" />
      <source>For models. It applies only if P is not given.</source>
      <translation>供模型使用。僅在未提供 P 時套用。</translation>
    </message>
    <message>
      <location filename="../algorithms/factors.py" />
      <source>Such as 2005 = 9000; 2006 = 7500, or one number for each scene. Other dates use R.</source>
      <translation>如 2005 = 9000; 2006 = 7500，或每幅影像一個數值。其他日期使用 R。</translation>
    </message>
    <message>
      <location filename="../algorithms/factors.py" />
      <source>Matched to scenes by the year in their file names, or else one for each scene, in order.</source>
      <translation>依檔名中的年份與影像配對，否則依序每幅影像一張。</translation>
    </message>
    <message>
      <location filename="../algorithms/factors.py" />
      <source>R for single dates</source>
      <translation>個別日期的 R</translation>
    </message>
    <message>
      <location filename="../algorithms/factors.py" />
      <source>R rasters for single dates</source>
      <translation>個別日期的 R 網格</translation>
    </message>
    <message>
      <location filename="../algorithms/factors.py" />
      <source>Sub-basins, parcels or classes, as polygons or a raster of codes. Polygons may overlap.</source>
      <translation>子集水區、坵塊或類別，可為多邊形或代碼網格。多邊形可以重疊。</translation>
    </message>
    <message>
      <location filename="../algorithms/factors.py" />
      <source>Polygons with the same value are one zone. Without a field, each feature is a zone.</source>
      <translation>值相同的多邊形屬於同一分區。未指定欄位時，每個圖徵為一個分區。</translation>
    </message>
    <message>
      <location filename="../algorithms/factors.py" />
      <source>Zone name field</source>
      <translation>分區名稱欄位</translation>
    </message>
    <message>
      <location filename="../algorithms/forests.py" />
      <source>Every band of these rasters. Models find bands by name.</source>
      <translation>這些網格的所有波段。模型依名稱尋找波段。</translation>
    </message>
    <message>
      <location filename="../algorithms/forests.py" />
      <source>Predictors</source>
      <translation>預測變數</translation>
    </message>
    <message>
      <location filename="../algorithms/forests.py" />
      <source>By default 10. The cells of one polygon, or of one block of a map, stay in one fold.</source>
      <translation>預設為 10。同一多邊形或地圖同一區塊的像元會留在同一折。</translation>
    </message>
    <message>
      <location filename="../algorithms/forests.py" />
      <source>Cross-validation folds</source>
      <translation>交叉驗證折數</translation>
    </message>
    <message>
      <location filename="../algorithms/forests.py" />
      <source>The paper tried 4, 2, 1 and 0.5. Unless set, other classes get 4 % of a map, or all samples.</source>
      <translation>論文試過 4、2、1 與 0.5。若未另行設定，其他類別取地圖的 4 %，或全部樣本。</translation>
    </message>
    <message>
      <location filename="../algorithms/forests.py" />
      <source>The same number from each class, or all of a smaller one, in place of the percentages.</source>
      <translation>每個類別取相同數量（不足者全取），以取代百分比。</translation>
    </message>
    <message>
      <location filename="../algorithms/forests.py" />
      <source>By default 64, or less on a small map.</source>
      <translation>預設為 64，小地圖則較小。</translation>
    </message>
    <message>
      <location filename="../algorithms/forests.py" />
      <source>How many predictors each split chooses among.</source>
      <translation>每次分裂時從多少個預測變數中挑選。</translation>
    </message>
    <message>
      <location filename="../algorithms/forests.py" />
      <source>By default 200, or 1000 for the paper's method.</source>
      <translation>預設為 200，論文方法為 1000。</translation>
    </message>
    <message>
      <location filename="../algorithms/forests.py" />
      <source>Sample of each class (%)</source>
      <translation>各類別取樣率 (%)</translation>
    </message>
    <message>
      <location filename="../algorithms/forests.py" />
      <source>100 takes every cell.</source>
      <translation>100 表示取用所有像元。</translation>
    </message>
    <message>
      <location filename="../algorithms/forests.py" />
      <source>Sample of the largest class (%)</source>
      <translation>最大類別取樣率 (%)</translation>
    </message>
    <message>
      <location filename="../algorithms/forests.py" />
      <source>Cells from each class</source>
      <translation>各類別的像元數</translation>
    </message>
    <message>
      <location filename="../algorithms/forests.py" />
      <source>Predictors tried at each split</source>
      <translation>每次分裂嘗試的預測變數數量</translation>
    </message>
    <message>
      <location filename="../algorithms/forests.py" />
      <source>Side of a validation block (cells)</source>
      <translation>驗證區塊邊長（像元）</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/__init__.py" />
      <source>Imagery</source>
      <translation>影像</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/indices.py" />
      <source>Spectral indices</source>
      <translation>光譜指數</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/indices.py" />
      <source>ndvi, savi, evi, msavi, ndmi, ndwi, nbr, bare soil, vegetation</source>
      <translation>ndvi, savi, evi, msavi, ndmi, ndwi, nbr, bare soil, vegetation, 植生指數, 裸露地, 植生, 植被</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/indices.py" />
      <source>
        Writes vegetation, moisture and soil indices of a scene as named bands, without units. Bands are found by name.

        NDVI = (nir - red) / (nir + red) (Rouse et al. 1974). SAVI = (1 + L) (nir - red) / (nir + red + L) (Huete
        1988). EVI = 2.5 (nir - red) / (nir + 6 red - 7.5 blue + 1). MSAVI = (2 nir + 1 - sqrt((2 nir + 1)² - 8 (nir -
        red))) / 2. NDMI, NDWI and NBR are like NDVI, of nir and swir1, green and nir, and nir and swir2. BSI, for bare
        soil, is that of swir1 + red and nir + blue.

        SAVI, EVI and MSAVI need reflectance, so raw numbers need a scale. Negative reflectance counts as 0.
    </source>
      <translation>將影像的植生、水分與土壤指數輸出為具名波段（無單位）。波段依名稱尋找。

NDVI = (nir - red) / (nir + red) (Rouse et al. 1974)。SAVI = (1 + L) (nir - red) / (nir + red + L) (Huete 1988)。EVI = 2.5 (nir - red) / (nir + 6 red - 7.5 blue + 1)。MSAVI = (2 nir + 1 - sqrt((2 nir + 1)² - 8 (nir - red))) / 2。NDMI、NDWI 與 NBR 的形式同 NDVI，分別使用 nir 與 swir1、green 與 nir、nir 與 swir2。裸土指數 BSI 則使用 swir1 + red 與 nir + blue。

SAVI、EVI 與 MSAVI 需要反射率，因此原始數值需要比例係數。負的反射率視為 0。</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/indices.py" />
      <source>Only where the scene's bands have no names.</source>
      <translation>僅在影像波段沒有名稱時需要。</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/indices.py" />
      <source>From Prepare scene or Topographic correction, or any multiband image.</source>
      <translation>來自「影像前處理」或「地形校正」，或任何多波段影像。</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/indices.py" />
      <source>Indices</source>
      <translation>指數</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/indices.py" />
      <source>One band for each.</source>
      <translation>每項一個波段。</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/indices.py" />
      <source>Red band</source>
      <translation>紅光波段</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/indices.py" />
      <source>Near-infrared band</source>
      <translation>近紅外光波段</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/indices.py" />
      <source>Scale</source>
      <translation>比例係數</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/indices.py" />
      <source>Multiplies raw numbers. One number, or one for each band of the scene.</source>
      <translation>與原始數值相乘。單一數值，或影像每個波段各一個。</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/indices.py" />
      <source>Offset</source>
      <translation>偏移量</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/indices.py" />
      <source>Added after scaling. One number, or one for each band of the scene.</source>
      <translation>乘以比例係數後再加上。單一數值，或影像每個波段各一個。</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/indices.py" />
      <source>SAVI's L</source>
      <translation>SAVI 的 L</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/indices.py" />
      <source>From 0 for dense cover to 1 for sparse.</source>
      <translation>覆蓋茂密為 0，稀疏為 1。</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/indices.py" />
      <source>Blue band</source>
      <translation>藍光波段</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/indices.py" />
      <source>Green band</source>
      <translation>綠光波段</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/indices.py" />
      <source>Shortwave-infrared band near 1.6 µm</source>
      <translation>1.6 µm 附近的短波紅外光波段</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/indices.py" />
      <source>Shortwave-infrared band near 2.2 µm</source>
      <translation>2.2 µm 附近的短波紅外光波段</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/indices.py" />
      <source>A GeoTIFF with a named band for each index.</source>
      <translation>每項指數各有一個具名波段的 GeoTIFF。</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/normalise.py" />
      <source>Normalise to another scene</source>
      <translation>依另一幅影像正規化</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/normalise.py" />
      <source>relative radiometric normalization, pseudo-invariant, gain, offset, haze, time series</source>
      <translation>relative radiometric normalization, pseudo-invariant, gain, offset, haze, time series, 相對輻射正規化, 擬似不變特徵, 增益, 偏移, 霾, 時間序列</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/normalise.py" />
      <source>
        Gives a scene the brightness of a reference scene of the same place, so that dates can be compared. For each
        band, result = gain x input + offset, in the reference's units.

        The line is the reduced major axis through the cells that did not change, which robust regression finds
        (Rousseeuw et al. 2004). Unlike histogram matching, that keeps a real loss of vegetation, so long as more than
        half of the area is unchanged.

        Bands are paired by name, and one that the reference lacks is left out. Correct both scenes for topography
        first if their sun angles differ.
    </source>
      <translation>將影像亮度調整為與同地點的參考影像一致，以便比較不同日期。每個波段的結果 = 增益 x 輸入 + 偏移量，單位同參考影像。

此直線是通過未改變像元的簡化主軸，這些像元由穩健迴歸找出 (Rousseeuw et al. 2004)。與直方圖匹配不同，只要一半以上的面積未改變，便能保留真實的植生減損。

波段依名稱配對，參考影像沒有的波段會略去。若兩幅影像的太陽角度不同，請先分別做地形校正。</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/normalise.py" />
      <source>The scene to adjust. The result has its grid and date.</source>
      <translation>要調整的影像。結果沿用其網格與日期。</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/normalise.py" />
      <source>Reference scene</source>
      <translation>參考影像</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/normalise.py" />
      <source>Overlaps the scene, in any CRS and cell size.</source>
      <translation>須與影像重疊，CRS 與像元大小不拘。</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/normalise.py" />
      <source>Normalised scene</source>
      <translation>正規化後的影像</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/normalise.py" />
      <source>A GeoTIFF with the bands that both scenes have.</source>
      <translation>含兩幅影像共有波段的 GeoTIFF。</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/normalise.py" />
      <source>Cells found unchanged (%)</source>
      <translation>判定未改變的像元 (%)</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/normalise.py" />
      <source>Weakest correlation of a band on those cells</source>
      <translation>這些像元上最低的波段相關係數</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/scene.py" />
      <source>Prepare scene</source>
      <translation>影像前處理</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/scene.py" />
      <source>landsat, sentinel, spot, reflectance, calibration, cloud mask, satellite, bands</source>
      <translation>landsat, sentinel, spot, reflectance, calibration, cloud mask, satellite, bands, 反射率, 輻射校正, 雲遮罩, 衛星, 波段</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/scene.py" />
      <source>
        Turns the band files of one image into a scene: one GeoTIFF of named reflectance bands that carries its date
        and sun angles, so that later steps need not ask for them.

        Reflectance = number x scale + offset, divided by sin(sun elevation) for level-1 Landsat and SPOT. The values
        come from the Landsat, Sentinel-2 or SPOT metadata file; anything typed replaces them. With neither, the raw
        numbers are kept, which is enough for change detection but not for SAVI or for C from NDVI. A file that is
        scaled already is not scaled again.

        Files may come in any order and at several cell sizes; the finest is kept. Fill cells become missing, and
        thermal and panchromatic bands are left out. A QA_PIXEL, BQA, SCL, MSK_CLASSI or Fmask band among the files
        masks clouds.
    </source>
      <translation>將一幅影像的波段檔案整合為一個 GeoTIFF，內含具名的反射率波段，並記錄日期與太陽角度，後續步驟便不必再輸入。

反射率 = 數值 x 比例係數 + 偏移量；level-1 的 Landsat 與 SPOT 再除以 sin(太陽高度角)。這些值取自 Landsat、Sentinel-2 或 SPOT 的詮釋資料檔；手動輸入的值優先。兩者皆無時保留原始數值，足以偵測變遷，但不適用 SAVI，也不能由 NDVI 估算 C。已換算過的檔案不會再次換算。

檔案順序不拘，像元大小也可不同，以最細者為準。填補像元會成為缺值，熱紅外與全色態波段會略去。檔案中若有 QA_PIXEL、BQA、SCL、MSK_CLASSI 或 Fmask 波段，會用來遮除雲。</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/scene.py" />
      <source>Where file names don't say: one for each band, such as green,red,nir or B4,B5. 'skip' drops one.</source>
      <translation>檔名無法判斷時使用：每個波段一個名稱，如 green,red,nir 或 B4,B5。'skip' 可略過波段。</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/scene.py" />
      <source>Landsat _MTL.txt, .json or .xml; Sentinel-2 MTD_MSIL2A.xml or MTD_MSIL1C.xml; SPOT DIMAP.</source>
      <translation>Landsat 的 _MTL.txt、.json 或 .xml；Sentinel-2 的 MTD_MSIL2A.xml 或 MTD_MSIL1C.xml；SPOT 的 DIMAP。</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/scene.py" />
      <source>Metadata (*.txt *.TXT *.json *.JSON *.xml *.XML *.dim *.DIM)</source>
      <translation>詮釋資料 (*.txt *.TXT *.json *.JSON *.xml *.XML *.dim *.DIM)</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/scene.py" />
      <source>A quality band, a raster that is not 0 on clouds, or polygons around them.</source>
      <translation>品質波段、有雲處不為 0 的網格，或圈出雲的多邊形。</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/scene.py" />
      <source>For a typed level-1 scale, such as Landsat 8's 2e-5. With metadata and no typed scale, it is done unasked.</source>
      <translation>用於手動輸入的 level-1 比例係數，如 Landsat 8 的 2e-5。有詮釋資料且未輸入比例係數時會自動處理。</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/scene.py" />
      <source>Bands</source>
      <translation>波段</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/scene.py" />
      <source>The files of one image, single or multiband.</source>
      <translation>同一幅影像的檔案，單波段或多波段皆可。</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/scene.py" />
      <source>Band names</source>
      <translation>波段名稱</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/scene.py" />
      <source>Metadata file</source>
      <translation>詮釋資料檔</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/scene.py" />
      <source>Multiplies the stored numbers. One number, or one for each band.</source>
      <translation>與儲存的數值相乘。單一數值，或每個波段各一個。</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/scene.py" />
      <source>Added after scaling. One number, or one for each band.</source>
      <translation>乘以比例係數後再加上。單一數值，或每個波段各一個。</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/scene.py" />
      <source>Sun azimuth</source>
      <translation>太陽方位角</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/scene.py" />
      <source>Degrees clockwise from north.</source>
      <translation>自北方順時針起算的度數。</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/scene.py" />
      <source>Sun elevation</source>
      <translation>太陽高度角</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/scene.py" />
      <source>Degrees above the horizon.</source>
      <translation>地平線以上的度數。</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/scene.py" />
      <source>Date</source>
      <translation>日期</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/scene.py" />
      <source>When the image was taken, as yyyy-mm-dd.</source>
      <translation>影像拍攝日期，格式為 yyyy-mm-dd。</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/scene.py" />
      <source>Cloud mask</source>
      <translation>雲遮罩</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/scene.py" />
      <source>Kind of cloud mask</source>
      <translation>雲遮罩種類</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/scene.py" />
      <source>With auto, by its name.</source>
      <translation>選 auto 時依其名稱判斷。</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/scene.py" />
      <source>Values to mask</source>
      <translation>要遮除的值</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/scene.py" />
      <source>Comma-separated codes, in place of the kind's own.</source>
      <translation>以半形逗號分隔的代碼，取代該種類的預設值。</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/scene.py" />
      <source>Divide by sin(sun elevation)</source>
      <translation>除以 sin(太陽高度角)</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/scene.py" />
      <source>A GeoTIFF with named bands, in order of wavelength.</source>
      <translation>具名波段依波長排序的 GeoTIFF。</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/topocorrect.py" />
      <source>Topographic correction</source>
      <translation>地形校正</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/topocorrect.py" />
      <source>minnaert, illumination, shading, terrain, c correction, scs</source>
      <translation>minnaert, illumination, shading, terrain, c correction, scs, 照度, 陰影, 地形, 地形效應, C 校正</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/topocorrect.py" />
      <source>
        Removes the shading of slopes from an image, so that one cover looks alike on sunny and shaded sides. With r a
        band's value, z the sun's zenith angle, s the slope and i the angle between the sun and the surface normal:

        minnaert: r (cos z / cos i)^k. minnaert_slope: r cos s (cos z / (cos i cos s))^k (Riano et
        al. 2003). c: r (cos z + c) / (cos i + c) (Teillet et al. 1982). scs_c: r (cos s cos z + c) / (cos i + c)
        (Soenen et al. 2005).

        The constant is fitted for each band, k within 0-1, and logged with the correlation with cos i before and
        after. A band that illumination does not explain is left unchanged. Shadowed slopes are brightened at most
        fivefold, and counted. Cells without a height become missing. Units stay as they are.
    </source>
      <translation>去除影像中的坡面陰影，使同一種覆蓋在向陽面與背陽面看起來一致。令 r 為波段值，z 為太陽天頂角，s 為坡度，i 為太陽與地表法線的夾角：

minnaert：r (cos z / cos i)^k。minnaert_slope：r cos s (cos z / (cos i cos s))^k (Riano et al. 2003)。c：r (cos z + c) / (cos i + c) (Teillet et al. 1982)。scs_c：r (cos s cos z + c) / (cos i + c) (Soenen et al. 2005)。

常數逐波段擬合（k 介於 0-1），並連同校正前後與 cos i 的相關係數寫入紀錄。照度無法解釋的波段維持不變。陰影中的坡面最多增亮五倍，並計算其數量。沒有高程的像元會成為缺值。單位維持不變。</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/topocorrect.py" />
      <source>In place of the fitted k or c. One number, or one for each band.</source>
      <translation>取代擬合的 k 或 c。單一數值，或每個波段各一個。</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/topocorrect.py" />
      <source>From Prepare scene, or any image. The result has its grid.</source>
      <translation>來自「影像前處理」或任何影像。結果沿用其網格。</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/topocorrect.py" />
      <source>The help gives each formula.</source>
      <translation>各公式見說明。</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/topocorrect.py" />
      <source>Degrees from north, or the scene's.</source>
      <translation>自北方起算的度數，未填則採用影像的值。</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/topocorrect.py" />
      <source>Degrees, or else the scene's.</source>
      <translation>度數，未填則採用影像的值。</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/topocorrect.py" />
      <source>Constant</source>
      <translation>常數</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/topocorrect.py" />
      <source>Corrected scene</source>
      <translation>校正後的影像</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/topocorrect.py" />
      <source>A GeoTIFF with the same bands.</source>
      <translation>波段相同的 GeoTIFF。</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/topocorrect.py" />
      <source>Cells in shadow</source>
      <translation>陰影中的像元數</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/topocorrect.py" />
      <source>Strongest correlation with illumination before</source>
      <translation>校正前與照度的最高相關係數</translation>
    </message>
    <message>
      <location filename="../algorithms/imagery/topocorrect.py" />
      <source>Strongest correlation with illumination after</source>
      <translation>校正後與照度的最高相關係數</translation>
    </message>
    <message>
      <location filename="../algorithms/labelled.py" />
      <source>A row for each sample, with a column for each predictor, named as its band. Needs no rasters.</source>
      <translation>每個樣本一列，每個預測變數一欄，欄名同其波段。不需要網格。</translation>
    </message>
    <message>
      <location filename="../algorithms/labelled.py" />
      <source>Comma-separated names of the bands or columns to use. By default, all.</source>
      <translation>要使用的波段或欄位名稱，以半形逗號分隔。預設為全部。</translation>
    </message>
    <message>
      <location filename="../algorithms/labelled.py" />
      <source>Comma-separated names of bands or columns that hold class codes but have no legend.</source>
      <translation>內容為類別代碼但沒有圖例的波段或欄位名稱，以半形逗號分隔。</translation>
    </message>
    <message>
      <location filename="../algorithms/labelled.py" />
      <source>Rows with the same value stay in one fold. By default, a column called polygon or group.</source>
      <translation>值相同的資料列會留在同一折。預設為名為 polygon 或 group 的欄位。</translation>
    </message>
    <message>
      <location filename="../algorithms/labelled.py" />
      <source>Labels</source>
      <translation>標籤</translation>
    </message>
    <message>
      <location filename="../algorithms/labelled.py" />
      <source>Table, in place of the rasters</source>
      <translation>表格（取代網格）</translation>
    </message>
    <message>
      <location filename="../algorithms/labelled.py" />
      <source>Class column of the table</source>
      <translation>表格的類別欄位</translation>
    </message>
    <message>
      <location filename="../algorithms/labelled.py" />
      <source>Text or numbers. FIELD does as well.</source>
      <translation>文字或數字。也可使用 FIELD。</translation>
    </message>
    <message>
      <location filename="../algorithms/labelled.py" />
      <source>Predictors to use</source>
      <translation>要使用的預測變數</translation>
    </message>
    <message>
      <location filename="../algorithms/labelled.py" />
      <source>Categorical predictors</source>
      <translation>類別型預測變數</translation>
    </message>
    <message>
      <location filename="../algorithms/labelled.py" />
      <source>Group column of the table</source>
      <translation>表格的群組欄位</translation>
    </message>
    <message>
      <location filename="../algorithms/labelled.py" />
      <source>Points or polygons whose class is known, in any CRS.</source>
      <translation>類別已知的點或多邊形，CRS 不拘。</translation>
    </message>
    <message>
      <location filename="../algorithms/labelled.py" />
      <source>A raster of known classes, on any grid. Give this or samples.</source>
      <translation>已知類別的網格，網格不拘。請提供此項或樣本。</translation>
    </message>
    <message>
      <location filename="../algorithms/labelled.py" />
      <source>Samples, in place of that raster</source>
      <translation>樣本（取代該網格）</translation>
    </message>
    <message>
      <location filename="../algorithms/labelled.py" />
      <source>Class field of the samples</source>
      <translation>樣本的類別欄位</translation>
    </message>
    <message>
      <location filename="../algorithms/labelled.py" />
      <source>Text or numbers.</source>
      <translation>文字或數字。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/__init__.py" />
      <source>Learning</source>
      <translation>機器學習</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/accuracy.py" />
      <source>Map accuracy</source>
      <translation>地圖準確度</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/accuracy.py" />
      <source>confusion matrix, kappa, validation, error matrix, fuzzy kappa, area estimate, Olofsson</source>
      <translation>confusion matrix, kappa, validation, error matrix, fuzzy kappa, area estimate, Olofsson, 混淆矩陣, 驗證, 誤差矩陣, 模糊 kappa, 面積估計, 精度評估</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/accuracy.py" />
      <source>
        Compares a class map with a reference raster, points or polygons, on the map's grid. Classes are matched by
        code, or by name where the two legends number them differently.

        Overall accuracy is the share that agrees. Kappa = (agreement - chance) / (1 - chance) (Cohen 1960).
        Producer's accuracy is the share of a reference class that the map finds; user's accuracy is the share of a
        mapped class that is right. The share that is wrong splits into quantity disagreement, half the sum of the
        differences between the classes' shares on the two sides, and allocation disagreement, the rest.

        Fuzzy kappa is kappa with the acceptable confusions counted as right.

        With points, the report estimates each class's true area in hectares, with a 95 % interval (Olofsson et al.
        2014). That holds for points drawn at random, on a regular grid or at random within the map's classes, and
        not for points chosen by hand or used in training.
    </source>
      <translation>在地圖的網格上，比較類別圖與參考網格、點或多邊形。類別依代碼配對；兩圖例編號不同時則依名稱配對。

整體準確度為一致的比例。Kappa = (一致率 - 機遇一致率) / (1 - 機遇一致率) (Cohen 1960)。生產者準確度是參考類別被地圖找出的比例；使用者準確度是圖上類別正確的比例。錯誤的比例可分為數量不一致（兩邊各類別占比差異總和的一半）與配置不一致（其餘部分）。

模糊 kappa 是將可接受的混淆視為正確的 kappa。

使用點時，報告會估計各類別的真實面積（公頃）及 95 % 區間 (Olofsson et al. 2014)。此估計適用於隨機、規則格網或在地圖各類別內隨機抽取的點，不適用於人工挑選或曾用於訓練的點。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/accuracy.py" />
      <source>For fuzzy kappa: two columns of class codes or names, with a row for each pair that may stand for each other. Under the headings 'reference' and 'map', a pair counts in that direction only.</source>
      <translation>用於模糊 kappa：兩欄類別代碼或名稱，每對可互相替代的類別一列。欄位標題為 'reference' 與 'map' 時，僅該方向有效。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/accuracy.py" />
      <source>Class map</source>
      <translation>類別圖</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/accuracy.py" />
      <source>The map to judge.</source>
      <translation>要評估的地圖。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/accuracy.py" />
      <source>Reference map</source>
      <translation>參考圖</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/accuracy.py" />
      <source>Acceptable confusions</source>
      <translation>可接受的混淆</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/accuracy.py" />
      <source>The confusion matrix and each class's accuracy.</source>
      <translation>混淆矩陣及各類別的準確度。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/accuracy.py" />
      <source>Fuzzy kappa</source>
      <translation>模糊 kappa</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/accuracy.py" />
      <source>Quantity disagreement</source>
      <translation>數量不一致</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/accuracy.py" />
      <source>Allocation disagreement</source>
      <translation>配置不一致</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/accuracy.py" />
      <source>Overall accuracy of points, weighted by mapped area</source>
      <translation>依圖上面積加權的點位整體準確度</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/compare.py" />
      <source>Compare learners</source>
      <translation>比較學習器</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/compare.py" />
      <source>cross-validation, Wilcoxon, mean rank, benchmark, classifier, predictor sets, leave one tile out</source>
      <translation>cross-validation, Wilcoxon, mean rank, benchmark, classifier, predictor sets, leave one tile out, 交叉驗證, 平均排名, 基準測試, 分類器, 預測變數組, 逐圖幅保留</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/compare.py" />
      <source>
        Tests every combination of learner, predictor set and selection on the same folds: repeated stratified k-fold,
        in which one polygon or one block of a map stays in one fold, or else each zone held out in turn. Selection
        and principal components are fitted to each fold's training rows alone.

        Candidates are ranked by overall accuracy in each fold, from 1 for the best. Each pair gets the two-sided
        signed-rank test of Wilcoxon (1945), where W is the smaller of the rank sums of the gains and of the losses,
        and Holm's adjustment for testing several pairs. Folds share rows, so p overstates the evidence for other
        data: weigh the size of the gain too.
    </source>
      <translation>以相同的分折測試學習器、預測變數組與篩選法的每種組合：採重複分層 k 折（同一多邊形或地圖同一區塊留在同一折），或輪流保留各分區。篩選與主成分僅以各折的訓練資料擬合。

各候選者在每一折依整體準確度排名，最佳者為 1。每一對候選者進行 Wilcoxon (1945) 雙尾符號等級檢定，W 為勝差與負差等級和中的較小者，並以 Holm 法校正多重比較。各折共用資料列，因此 p 會高估對其他資料的證據力：請同時衡量改善的幅度。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/compare.py" />
      <source>Such as 'image: red, nir; heights: h_*; all: *'. By default, one set of all predictors.</source>
      <translation>如 'image: red, nir; heights: h_*; all: *'。預設為包含所有預測變數的一組。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/compare.py" />
      <source>Tick none and cfs to see what selecting predictors gains or costs.</source>
      <translation>同時勾選 none 與 cfs，可看出篩選預測變數的得失。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/compare.py" />
      <source>In each random forest.</source>
      <translation>每個隨機森林中的數量。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/compare.py" />
      <source>Learners</source>
      <translation>學習器</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/compare.py" />
      <source>As in Train a model.</source>
      <translation>同「訓練模型」。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/compare.py" />
      <source>Predictor sets</source>
      <translation>預測變數組</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/compare.py" />
      <source>Selection</source>
      <translation>篩選法</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/compare.py" />
      <source>Ranks, accuracies and paired tests.</source>
      <translation>排名、準確度與成對檢定。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/compare.py" />
      <source>Scores</source>
      <translation>分數</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/compare.py" />
      <source>A row for each candidate and fold.</source>
      <translation>每個候選者與每一折各一列。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/compare.py" />
      <source>Learner that ranks first</source>
      <translation>排名第一的學習器</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/compare.py" />
      <source>Its overall accuracy</source>
      <translation>其整體準確度</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/compare.py" />
      <source>Its kappa</source>
      <translation>其 kappa</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/compare.py" />
      <source>Wilcoxon p of the best two, unadjusted</source>
      <translation>前兩名的 Wilcoxon p 值（未校正）</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/gnn.py" />
      <source>Gradient Nearest Neighbour imputation</source>
      <translation>梯度最近鄰插補</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/gnn.py" />
      <source>gnn, knn, plots, inventory, species, vegetation, ordination, cca, canonical correspondence</source>
      <translation>gnn, knn, plots, inventory, species, vegetation, ordination, cca, canonical correspondence, 樣區, 資源調查, 物種, 植群, 排序, 典型對應分析</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/gnn.py" />
      <source>
        Gives each cell the most similar field plot, and so maps anything measured at the plots (Grossmann and others,
        "Random Forests and Nearest Neighbors: Methods for mapping the West Cascades of Oregon").

        Canonical correspondence analysis finds the blends of predictors that best separate the species. Distance has
        no unit: sqrt(sum over axes of eigenvalue share x (cell score - plot score)^2), as in the R package yaImpute.

        A predictor comes from the plot field with its band's name, or else is sampled at the plots' points. A single
        band that is unnamed, or cannot be sampled, may match a field by its file's name.
        The maps are on the first predictor's grid.

        With several neighbours, quantities are averaged and classes voted on. The report has the ordination,
        predictor importance, leave-one-out accuracy and class areas against the plots'.
    </source>
      <translation>為每個像元指定最相似的現地樣區，藉此繪製樣區量測到的任何項目 (Grossmann and others, "Random Forests and Nearest Neighbors: Methods for mapping the West Cascades of Oregon")。

典型對應分析會找出最能區分物種的預測變數組合。距離無單位：sqrt(對各軸加總 特徵值占比 x (像元分數 - 樣區分數)^2)，與 R 套件 yaImpute 相同。

預測變數取自與其波段同名的樣區欄位，否則在樣區點位取樣。未命名或無法取樣的單一波段，可依檔名與欄位配對。地圖採用第一個預測變數的網格。

使用多個近鄰時，數量取平均，類別採投票。報告含排序結果、預測變數重要性、留一法準確度，以及類別面積與樣區的對照。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/gnn.py" />
      <source>Abundances, such as cover or basal area. May be left empty with a species table.</source>
      <translation>豐富度，如覆蓋度或斷面積。有物種表時可留空。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/gnn.py" />
      <source>A row for each plot and a column for each species, joined on the id field.</source>
      <translation>每個樣區一列、每個物種一欄，以編號欄位連結。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/gnn.py" />
      <source>By default all, unless species fields of the plots are chosen.</source>
      <translation>預設為全部，除非已選取樣區的物種欄位。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/gnn.py" />
      <source>Text fields are classes. By default, the species.</source>
      <translation>文字欄位視為類別。預設為各物種。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/gnn.py" />
      <source>For the class map and its accuracy. By default, the first text attribute or dominant species.</source>
      <translation>用於類別圖及其準確度。預設為第一個文字屬性或優勢種。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/gnn.py" />
      <source>Comma-separated names of predictors or attributes whose numbers are class codes.</source>
      <translation>數字代表類別代碼的預測變數或屬性名稱，以半形逗號分隔。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/gnn.py" />
      <source>Stops when a raster is plainly in other units than its plot field.</source>
      <translation>網格單位明顯與其樣區欄位不同時即停止。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/gnn.py" />
      <source>One keeps real combinations of species. More give smoother maps.</source>
      <translation>一個近鄰可保留真實的物種組合，越多則地圖越平滑。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/gnn.py" />
      <source>A band for each neighbour. Text ids are numbered, and named in the legend.</source>
      <translation>每個近鄰一個波段。文字編號會轉為數字，並在圖例中列出名稱。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/gnn.py" />
      <source>Plots</source>
      <translation>樣區</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/gnn.py" />
      <source>A table or point layer with a row for each plot.</source>
      <translation>每個樣區一列的表格或點圖層。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/gnn.py" />
      <source>Plot id field</source>
      <translation>樣區編號欄位</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/gnn.py" />
      <source>Unique text or whole numbers.</source>
      <translation>不重複的文字或整數。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/gnn.py" />
      <source>Species fields</source>
      <translation>物種欄位</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/gnn.py" />
      <source>Species table</source>
      <translation>物種表</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/gnn.py" />
      <source>Its species fields</source>
      <translation>物種表的物種欄位</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/gnn.py" />
      <source>Matched to plot fields by name, or sampled at the plots.</source>
      <translation>依名稱與樣區欄位配對，或在樣區位置取樣。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/gnn.py" />
      <source>Attributes to map</source>
      <translation>要繪製的屬性</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/gnn.py" />
      <source>Class field</source>
      <translation>類別欄位</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/gnn.py" />
      <source>Neighbours</source>
      <translation>近鄰數</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/gnn.py" />
      <source>Axes</source>
      <translation>軸數</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/gnn.py" />
      <source>The most axes to use. By default, all.</source>
      <translation>最多使用的軸數。預設為全部。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/gnn.py" />
      <source>Neighbours' weights</source>
      <translation>近鄰權重</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/gnn.py" />
      <source>distance is 1 / (1 + d).</source>
      <translation>distance 為 1 / (1 + d)。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/gnn.py" />
      <source>Categorical predictors and attributes</source>
      <translation>類別型預測變數與屬性</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/gnn.py" />
      <source>Check units</source>
      <translation>檢查單位</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/gnn.py" />
      <source>Nearest plot</source>
      <translation>最近樣區</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/gnn.py" />
      <source>Distance to the plot</source>
      <translation>至樣區的距離</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/gnn.py" />
      <source>High where no plot is like the cell.</source>
      <translation>沒有樣區與該像元相似之處數值較高。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/gnn.py" />
      <source>Attribute maps</source>
      <translation>屬性圖</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/gnn.py" />
      <source>A band for each attribute.</source>
      <translation>每個屬性一個波段。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/gnn.py" />
      <source>The class field, with its legend.</source>
      <translation>類別欄位及其圖例。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/gnn.py" />
      <source>Ordination, importance, accuracy and class areas.</source>
      <translation>排序、重要性、準確度與類別面積。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/gnn.py" />
      <source>Leave-one-out overall accuracy</source>
      <translation>留一法整體準確度</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/gnn.py" />
      <source>Leave-one-out kappa</source>
      <translation>留一法 kappa</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/gnn.py" />
      <source>Share of the species' variation explained</source>
      <translation>物種變異的解釋比例</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/predict.py" />
      <source>Predict with a model</source>
      <translation>以模型預測</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/predict.py" />
      <source>random forest, classify, apply, map, cover factor</source>
      <translation>random forest, classify, apply, map, cover factor, 隨機森林, 分類, 套用, 製圖, 覆蓋與管理因子</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/predict.py" />
      <source>
        Applies a trained model to every cell. Predictors are found by band name, in any order and on any grid; the
        result is on the grid of the model's first predictor. A cell with a missing predictor stays blank.

        The prediction is the winning label's value. For soil loss use the expected value, the sum of calibrated
        probability x value: the winner loses the rare classes that erode most. Confidence is the winner's probability.

        A forest over-maps common classes. Matching areas multiplies each class's probability by a weight, chosen so
        that the classes cover the same shares as in the training map, or in a table. It changes the prediction and
        its confidence, and not the probabilities or the expected value.

        The log says when predictors have drifted from the training data. Imagery that plainly does not match the
        model, such as that of another season, is refused.

        Trees stop voting on a cell once its winner is clear, which changes under 1 cell in 10,000.
    </source>
      <translation>將訓練好的模型套用至每個像元。預測變數依波段名稱尋找，順序與網格不拘；結果採用模型第一個預測變數的網格。預測變數有缺值的像元會留空。

預測值為勝出標籤的值。計算土壤流失量請用期望值，即校準後機率 x 值的總和：只取勝出者會漏掉沖蝕最嚴重的稀有類別。信心度為勝出者的機率。

森林會高估常見類別。面積匹配會將各類別的機率乘以權重，使各類別的占比與訓練圖或表格相同。它會改變預測值及其信心度，但不改變機率與期望值。

預測變數偏離訓練資料時，紀錄中會提示。明顯與模型不符的影像（如不同季節）會被拒絕。

勝出者明確後，決策樹即停止對該像元投票，每 10,000 個像元中受影響者不到 1 個。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/predict.py" />
      <source>Soil loss models (*.slmodel);;All files (*.*)</source>
      <translation>土壤流失模型 (*.slmodel);;所有檔案 (*.*)</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/predict.py" />
      <source>Gives each class the share that it has in the training map. Not for measuring change.</source>
      <translation>使各類別的占比與訓練圖相同。不適用於量測變遷。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/predict.py" />
      <source>Areas to match instead of the training map's: a column of class codes or names, and one of hectares, per cents or plot counts. Giving it turns matching on.</source>
      <translation>取代訓練圖的匹配面積：一欄類別代碼或名稱，一欄公頃數、百分比或樣區數。提供後即啟用匹配。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/predict.py" />
      <source>Each class's area, before and after matching.</source>
      <translation>各類別匹配前後的面積。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/predict.py" />
      <source>Model</source>
      <translation>模型</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/predict.py" />
      <source>A file from Train a model.</source>
      <translation>「訓練模型」產生的檔案。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/predict.py" />
      <source>Match class areas</source>
      <translation>匹配類別面積</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/predict.py" />
      <source>Target areas</source>
      <translation>目標面積</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/predict.py" />
      <source>Let every tree vote</source>
      <translation>讓每棵樹都投票</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/predict.py" />
      <source>Slower, with finer probabilities.</source>
      <translation>較慢，但機率較精細。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/predict.py" />
      <source>Predict even if the imagery does not match</source>
      <translation>影像不符時仍進行預測</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/predict.py" />
      <source>Warns instead of failing.</source>
      <translation>僅警告而不中止。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/predict.py" />
      <source>Prediction</source>
      <translation>預測值</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/predict.py" />
      <source>The value of the winning label.</source>
      <translation>勝出標籤的值。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/predict.py" />
      <source>Expected value</source>
      <translation>期望值</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/predict.py" />
      <source>Values weighted by probability.</source>
      <translation>以機率加權的值。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/predict.py" />
      <source>Confidence</source>
      <translation>信心度</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/predict.py" />
      <source>The winner's probability, 0 to 1.</source>
      <translation>勝出者的機率，0 至 1。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/predict.py" />
      <source>Probabilities</source>
      <translation>機率</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/predict.py" />
      <source>One band for each class.</source>
      <translation>每個類別一個波段。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/predict.py" />
      <source>Distance from the training data</source>
      <translation>與訓練資料的距離</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/predict.py" />
      <source>Outside above 1.</source>
      <translation>大於 1 表示超出範圍。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/sample.py" />
      <source>Draw sample points</source>
      <translation>抽取樣本點</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/sample.py" />
      <source>random, regular, systematic, stratified, training points, reference points, extract values</source>
      <translation>random, regular, systematic, stratified, training points, reference points, extract values, 隨機, 規則, 系統取樣, 分層, 訓練點, 參考點, 擷取數值</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/sample.py" />
      <source>
        Draws points at the centres of the first predictor's cells, with a column for each predictor band and, where
        classes are given, a column called class. Only cells with a class and every predictor are drawn, none twice.

        random gives every cell the same chance. regular takes every nth row and column from a random start, so the
        number of points is only near the one asked for. stratified draws at random within each class, in proportion
        to its cells or equally; what a small class cannot supply goes to the others.

        A point's weight is the number of cells that it stands for: cells / points, within its class if stratified.
    </source>
      <translation>在第一個預測變數的像元中心抽取點，每個預測變數波段一欄；若提供類別，另有名為 class 的欄位。只抽取具有類別及所有預測變數的像元，且不重複。

random 使每個像元機會相同。regular 自隨機起點每隔 n 列與 n 行取樣，因此點數僅接近要求的數量。stratified 在各類別內隨機抽取，依像元數比例或平均分配；小類別不足的數量由其他類別補足。

點的權重為其代表的像元數：像元數 / 點數，分層時在其類別內計算。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/sample.py" />
      <source>stratified needs classes, and misses none of them.</source>
      <translation>stratified 需要類別，且不會遺漏任何類別。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/sample.py" />
      <source>How a stratified sample is shared among the classes.</source>
      <translation>分層樣本在各類別間的分配方式。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/sample.py" />
      <source>For a stratified sample. A class with fewer cells is taken whole.</source>
      <translation>用於分層樣本。像元數不足的類別會全取。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/sample.py" />
      <source>Columns x and y, in the first predictor's CRS, and weight. They are not predictors.</source>
      <translation>x、y 欄位（採第一個預測變數的 CRS）及 weight 欄位。它們不是預測變數。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/sample.py" />
      <source>Classes</source>
      <translation>類別</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/sample.py" />
      <source>Layout</source>
      <translation>取樣配置</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/sample.py" />
      <source>Number of points</source>
      <translation>點數</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/sample.py" />
      <source>In all.</source>
      <translation>總數。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/sample.py" />
      <source>Points for each class</source>
      <translation>各類別的點數</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/sample.py" />
      <source>Fewest in a class</source>
      <translation>每類別最少點數</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/sample.py" />
      <source>Add coordinates and weights</source>
      <translation>加入坐標與權重</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/sample.py" />
      <source>Sample points</source>
      <translation>樣本點</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/sample.py" />
      <source>Points with their class and predictors.</source>
      <translation>帶有類別與預測變數的點。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/sample.py" />
      <source>Points drawn</source>
      <translation>抽取的點數</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/selectfeatures.py" />
      <source>Select predictors</source>
      <translation>篩選預測變數</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/selectfeatures.py" />
      <source>feature selection, CFS, correlation, Pearson, redundant, collinearity, bands</source>
      <translation>feature selection, CFS, correlation, Pearson, redundant, collinearity, bands, 特徵選取, 相關, 冗餘, 共線性, 波段</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/selectfeatures.py" />
      <source>
        Keeps the predictors that tell most about the class and repeat each other least. Give the stack to Train a
        model as its predictors, or the selected names as its predictors to use. A table alone gives no stack.

        cfs is correlation-based feature selection (Hall 1999). It cuts quantities into intervals (Fayyad and Irani
        1993), measures association as symmetrical uncertainty (SU, 0 to 1), and searches best-first for the k
        predictors with the highest merit = k × mean SU with the class / √(k + k (k − 1) × mean SU between them).
        It then adds any that is closer to the class than to each one kept.

        pearson goes from the most relevant predictor down, and drops each whose |r| with one already kept is above
        the limit. Categorical predictors stay, and constant ones go.
    </source>
      <translation>保留最能說明類別且彼此重複最少的預測變數。可將疊合網格交給「訓練模型」作為預測變數，或將選出的名稱填入其「要使用的預測變數」。僅有表格時不會產生疊合網格。

cfs 為基於相關性的特徵選取 (Hall 1999)。它將數量切分為區間 (Fayyad and Irani 1993)，以對稱不確定性（SU，0 至 1）衡量關聯，並以最佳優先搜尋找出評分最高的 k 個預測變數：評分 = k × 與類別的平均 SU / √(k + k (k − 1) × 彼此間的平均 SU)。之後再加入與類別的關聯高於與每個已保留變數之關聯者。

pearson 從關聯最高的預測變數開始，剔除與已保留者的 |r| 超過上限的變數。類別型預測變數會保留，常數則剔除。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/selectfeatures.py" />
      <source>cfs drops irrelevant and redundant predictors, and pearson only redundant ones.</source>
      <translation>cfs 剔除無關與冗餘的預測變數，pearson 只剔除冗餘者。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/selectfeatures.py" />
      <source>Selected bands</source>
      <translation>選出的波段</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/selectfeatures.py" />
      <source>Needs predictor rasters.</source>
      <translation>需要預測變數網格。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/selectfeatures.py" />
      <source>Each predictor's relevance, and why it was dropped.</source>
      <translation>各預測變數的關聯程度及剔除原因。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/selectfeatures.py" />
      <source>Selected names</source>
      <translation>選出的名稱</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/selectfeatures.py" />
      <source>Predictors kept</source>
      <translation>保留的預測變數數量</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/selectfeatures.py" />
      <source>Their merit</source>
      <translation>其評分</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/train.py" />
      <source>Area under the ROC curve</source>
      <translation>ROC 曲線下面積</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/train.py" />
      <source>Root mean squared error of a regression</source>
      <translation>迴歸的均方根誤差</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/train.py" />
      <source>Mean error of a regression</source>
      <translation>迴歸的平均誤差</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/train.py" />
      <source>Share of variance that a regression explains</source>
      <translation>迴歸解釋的變異比例</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/train.py" />
      <source>Train a model</source>
      <translation>訓練模型</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/train.py" />
      <source>random forest, CART, C4.5, naive Bayes, maximum likelihood, regression, classification, land cover</source>
      <translation>random forest, CART, C4.5, naive Bayes, maximum likelihood, regression, classification, land cover, 隨機森林, 決策樹, 單純貝氏, 最大概似, 迴歸, 分類, 土地覆蓋</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/train.py" />
      <source>
        Learns classes, or a quantity, from a reference map, polygons, points or a table. To learn the cover factor,
        give the C raster from the look-up as the labels. Bands with a legend are unordered categories.

        The learners are a random forest (Breiman 2001); one CART or C4.5 tree, which the report draws; naive Bayes
        on the principal components that hold 95 % of the variance; Gaussian maximum likelihood; and a regression
        forest for a quantity.

        The saved model learns from all samples, up to 150,000 cells by default. Accuracy comes from cross-validation
        that holds out whole polygons, or whole blocks of a map. A map's figures are weighted back to its area, and
        calibrate the probabilities so that expected C is unbiased. For a forest on a map, the paper's method splits
        the sample 70/30 at random instead, which flatters. So do the strips that are held out where fewer than two
        classes have several polygons.

        The report has the confusion matrix, overall accuracy, kappa, each class's accuracy and the predictors'
        importance. AUC is the ROC area of each class against the rest, averaged over the classes. A regression has
        RMSE and bias (estimate - known value) in the target's unit, and R2 = 1 - squared error / variance.
    </source>
      <translation>從參考圖、多邊形、點或表格學習類別或數量。要學習覆蓋與管理因子，請以對照表求得的 C 網格作為標籤。帶有圖例的波段視為無順序的類別。

學習器包括：隨機森林 (Breiman 2001)；單棵 CART 或 C4.5 決策樹（報告會繪出）；以涵蓋 95 % 變異的主成分建立的單純貝氏；高斯最大概似法；以及用於數量的迴歸森林。

儲存的模型以所有樣本學習，預設最多 150,000 個像元。準確度來自保留整個多邊形或地圖整個區塊的交叉驗證。地圖的各項數值會依面積加權還原，並用於校準機率，使 C 的期望值不偏。以地圖訓練森林時，論文方法改將樣本隨機分為 70/30，這會高估準確度。擁有多個多邊形的類別少於兩個時改為保留條帶，同樣會高估。

報告含混淆矩陣、整體準確度、kappa、各類別準確度及預測變數重要性。AUC 為各類別對其餘類別的 ROC 面積的平均。迴歸則有 RMSE 與偏差（估計值 - 已知值），單位同目標值，以及 R2 = 1 - 平方誤差 / 變異數。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/train.py" />
      <source>random_forest_regression learns a quantity, and the others learn classes.</source>
      <translation>random_forest_regression 學習數量，其他學習器學習類別。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/train.py" />
      <source>paper gives the published settings: 1000 trees, a 4 % sample and a random split.</source>
      <translation>paper 採用已發表的設定：1000 棵樹、4 % 取樣及隨機分割。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/train.py" />
      <source>Learner</source>
      <translation>學習器</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/train.py" />
      <source>For Predict with a model.</source>
      <translation>供「以模型預測」使用。</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/train.py" />
      <source>Soil loss models (*.slmodel)</source>
      <translation>土壤流失模型 (*.slmodel)</translation>
    </message>
    <message>
      <location filename="../algorithms/learning/train.py" />
      <source>Accuracy and predictor importance.</source>
      <translation>準確度與預測變數重要性。</translation>
    </message>
    <message>
      <location filename="../algorithms/lidar/__init__.py" />
      <source>LiDAR</source>
      <translation>光達</translation>
    </message>
    <message>
      <location filename="../algorithms/lidar/lidarfeatures.py" />
      <source>LiDAR features</source>
      <translation>光達特徵</translation>
    </message>
    <message>
      <location filename="../algorithms/lidar/lidarfeatures.py" />
      <source>point cloud, LAS, LAZ, orthophoto, fusion, SNDVI, intensity, land cover, predictors</source>
      <translation>point cloud, LAS, LAZ, orthophoto, fusion, SNDVI, intensity, land cover, predictors, 光達, 點雲, 正射影像, 融合, 反射強度, 土地覆蓋, 預測變數</translation>
    </message>
    <message>
      <location filename="../algorithms/lidar/lidarfeatures.py" />
      <source>
        Turns LAS or LAZ tiles into one raster of named predictors for Train a model, after García-Gutiérrez,
        Martínez-Álvarez and Riquelme, Using remote data mining on LIDAR and imagery fusion data to develop land cover
        maps. It needs the Python package laspy.

        Height above ground (h, in metres), intensity, each colour and SNDVI get the minimum, maximum, mean, standard
        deviation, variance, coefficient of variation, skewness and excess kurtosis of each cell. Other bands are the
        ratios of first, second and third returns (%), penetration (pec, the share of returns under 0.5 m), slope
        (degrees), roughness (m) and emp, the number of neighbours without a return.

        SNDVI = (I - R) / (I + R), where intensity I and red R are each divided by their 99th percentile. Colour comes
        from the orthophoto, or else from the points. Without either, colour and SNDVI are left out.

        A cell without returns, as on water, has zeros, so it can still be classified.
    </source>
      <translation>將 LAS 或 LAZ 圖幅轉為一張含具名預測變數的網格，供「訓練模型」使用，方法依據 García-Gutiérrez, Martínez-Álvarez and Riquelme, Using remote data mining on LIDAR and imagery fusion data to develop land cover maps。需要 Python 套件 laspy。

對離地高度（h，公尺）、反射強度、各色彩與 SNDVI，計算每個像元的最小值、最大值、平均值、標準差、變異數、變異係數、偏態與超額峰度。其他波段為第一、第二與第三回波的比率 (%)、穿透率（pec，低於 0.5 m 的回波比例）、坡度（度）、粗糙度 (m)，以及 emp（沒有回波的相鄰像元數）。

SNDVI = (I - R) / (I + R)，其中反射強度 I 與紅光 R 各除以其第 99 百分位數。色彩取自正射影像，否則取自點雲。兩者皆無時，略去色彩與 SNDVI。

沒有回波的像元（如水面）以零填入，因此仍可分類。</translation>
    </message>
    <message>
      <location filename="../algorithms/lidar/lidarfeatures.py" />
      <source>In any CRS and cell size. Colour and SNDVI are nodata where it has no data.</source>
      <translation>CRS 與像元大小不拘。其無資料處的色彩與 SNDVI 為 nodata。</translation>
    </message>
    <message>
      <location filename="../algorithms/lidar/lidarfeatures.py" />
      <source>In order, such as nir,red,green. By default their own names, or else red,green,blue,nir.</source>
      <translation>依序填寫，如 nir,red,green。預設為波段本身的名稱，否則為 red,green,blue,nir。</translation>
    </message>
    <message>
      <location filename="../algorithms/lidar/lidarfeatures.py" />
      <source>For SNDVI; by default the 99th percentile. Fix it to use one model on separate runs.</source>
      <translation>用於 SNDVI；預設為第 99 百分位數。要將同一模型用於多次執行的結果時，請固定此值。</translation>
    </message>
    <message>
      <location filename="../algorithms/lidar/lidarfeatures.py" />
      <source>Orthophoto</source>
      <translation>正射影像</translation>
    </message>
    <message>
      <location filename="../algorithms/lidar/lidarfeatures.py" />
      <source>Bands of the orthophoto</source>
      <translation>正射影像的波段</translation>
    </message>
    <message>
      <location filename="../algorithms/lidar/lidarfeatures.py" />
      <source>Intensity of a bright surface</source>
      <translation>明亮表面的反射強度</translation>
    </message>
    <message>
      <location filename="../algorithms/lidar/lidarfeatures.py" />
      <source>Red of a bright surface</source>
      <translation>明亮表面的紅光值</translation>
    </message>
    <message>
      <location filename="../algorithms/lidar/lidarfeatures.py" />
      <source>One named band for each feature.</source>
      <translation>每項特徵一個具名波段。</translation>
    </message>
    <message>
      <location filename="../algorithms/lidar/lidarfeatures.py" />
      <source>Returns used</source>
      <translation>使用的回波數</translation>
    </message>
    <message>
      <location filename="../algorithms/lidar/lidarfeatures.py" />
      <source>Returns per square metre</source>
      <translation>每平方公尺回波數</translation>
    </message>
    <message>
      <location filename="../algorithms/lidar/lidarfeatures.py" />
      <source>Cells without a return (%)</source>
      <translation>沒有回波的像元 (%)</translation>
    </message>
    <message>
      <location filename="../algorithms/lidar/lidarterrain.py" />
      <source>Terrain, surface and canopy height from LiDAR</source>
      <translation>由光達求地形、地表與樹冠高度</translation>
    </message>
    <message>
      <location filename="../algorithms/lidar/lidarterrain.py" />
      <source>lidar, las, laz, point cloud, dtm, dem, dsm, chm, ground filter, bare earth, canopy</source>
      <translation>lidar, las, laz, point cloud, dtm, dem, dsm, chm, ground filter, bare earth, canopy, 光達, 點雲, 數值高程模型, 數值地表模型, 樹冠高度模型, 地面點過濾, 樹冠</translation>
    </message>
    <message>
      <location filename="../algorithms/lidar/lidarterrain.py" />
      <source>
        Turns LAS or LAZ tiles into seamless models in metres, whatever the unit of the files. The terrain model has no
        holes under buildings or water, and can go straight into the LS factor. It resolves about one metre.

        The surface model is each cell's highest return. Canopy height is the greatest height of a return above the
        terrain directly beneath it, so a bare slope has none; it includes buildings.

        Ground comes from the classes for ground, water and road surface where every file has them, and otherwise from
        an adaptive morphological filter. That opens the lowest points with a window that widens to 128 m, and removes
        what drops in one step by more than 0.15 m + 0.15 r, at most 2.3 m, where r is the window's radius. Crests are
        then grown back along the local slope. Lone low points are left out. A building over 128 m wide in every
        direction stays in the terrain.

        Needs the Python package laspy, and lazrs for LAZ files.
    </source>
      <translation>將 LAS 或 LAZ 圖幅轉為以公尺計的無接縫模型，與檔案的單位無關。地形模型在建物或水體下方沒有空洞，可直接用於 LS 因子。其解析能力約為一公尺。

地表模型為各像元的最高回波。樹冠高度是回波高出其正下方地形的最大值，因此裸露坡面沒有樹冠高度；其中包含建物。

若每個檔案都有分類，地面取自地面、水體與路面類別，否則使用自適應形態學濾波。該濾波以逐步加寬至 128 m 的視窗對最低點做斷開運算，並移除單步下降超過 0.15 m + 0.15 r（最多 2.3 m）者，r 為視窗半徑。之後再沿局部坡度補回稜脊。孤立的低點會略去。各方向寬度皆超過 128 m 的建物會留在地形中。

需要 Python 套件 laspy，LAZ 檔案另需 lazrs。</translation>
    </message>
    <message>
      <location filename="../algorithms/lidar/lidarterrain.py" />
      <source>Surface model</source>
      <translation>地表模型</translation>
    </message>
    <message>
      <location filename="../algorithms/lidar/lidarterrain.py" />
      <source>The highest return, in metres.</source>
      <translation>最高回波，單位公尺。</translation>
    </message>
    <message>
      <location filename="../algorithms/lidar/lidarterrain.py" />
      <source>Canopy height</source>
      <translation>樹冠高度</translation>
    </message>
    <message>
      <location filename="../algorithms/lidar/lidarterrain.py" />
      <source>Metres above the terrain.</source>
      <translation>高出地形的公尺數。</translation>
    </message>
    <message>
      <location filename="../algorithms/lidar/lidarterrain.py" />
      <source>Terrain model</source>
      <translation>地形模型</translation>
    </message>
    <message>
      <location filename="../algorithms/lidar/lidarterrain.py" />
      <source>A GeoTIFF with one band, elevation, in metres.</source>
      <translation>單一波段 elevation 的 GeoTIFF，單位公尺。</translation>
    </message>
    <message>
      <location filename="../algorithms/lookups.py" />
      <source>A CSV, spreadsheet or layer with a row for each class. Give this or a preset.</source>
      <translation>每個類別一列的 CSV、試算表或圖層。請提供此項或內建表格。</translation>
    </message>
    <message>
      <location filename="../algorithms/lookups.py" />
      <source>Published values of C. paper and taiwan go by class name; corine and nlcd by code or name.</source>
      <translation>已發表的 C 值。paper 與 taiwan 依類別名稱；corine 與 nlcd 依代碼或名稱。</translation>
    </message>
    <message>
      <location filename="../algorithms/lookups.py" />
      <source>The factor. By default, a column called c, c_factor, usle_c or the like.</source>
      <translation>因子值。預設為名為 c、c_factor、usle_c 或類似名稱的欄位。</translation>
    </message>
    <message>
      <location filename="../algorithms/lookups.py" />
      <source>Preset table</source>
      <translation>內建表格</translation>
    </message>
    <message>
      <location filename="../algorithms/lookups.py" />
      <source>Value column</source>
      <translation>數值欄位</translation>
    </message>
    <message>
      <location filename="../algorithms/lookups.py" />
      <source>Needed for polygons. By default, a raster keeps its own grid.</source>
      <translation>使用多邊形時必填。網格預設沿用本身的網格。</translation>
    </message>
    <message>
      <location filename="../algorithms/lookups.py" />
      <source>Land-cover or soil map</source>
      <translation>土地覆蓋圖或土壤圖</translation>
    </message>
    <message>
      <location filename="../algorithms/lookups.py" />
      <source>Text or numbers. Needed for polygons.</source>
      <translation>文字或數字。使用多邊形時必填。</translation>
    </message>
    <message>
      <location filename="../algorithms/lookups.py" />
      <source>Cover (c), support practice (p) or soil erodibility (k).</source>
      <translation>覆蓋與管理 (c)、水土保持處理 (p) 或土壤沖蝕指數 (k)。</translation>
    </message>
    <message>
      <location filename="../algorithms/lookups.py" />
      <source>Factor</source>
      <translation>因子</translation>
    </message>
    <message>
      <location filename="../algorithms/parameters.py" />
      <source>Applies to each vector layer that has a selection, where a raster could be given in its place.</source>
      <translation>適用於有選取圖徵、且該輸入也可改用網格的每個向量圖層。</translation>
    </message>
    <message>
      <location filename="../algorithms/parameters.py" />
      <source>Selected features only</source>
      <translation>僅限選取的圖徵</translation>
    </message>
    <message>
      <location filename="../algorithms/parameters.py" />
      <source>HTML files (*.html)</source>
      <translation>HTML 檔案 (*.html)</translation>
    </message>
    <message>
      <location filename="../algorithms/parameters.py" />
      <source>Output folder</source>
      <translation>輸出資料夾</translation>
    </message>
    <message>
      <location filename="../algorithms/parameters.py" />
      <source>Ground heights, in any CRS and cell size.</source>
      <translation>地面高程，CRS 與像元大小不拘。</translation>
    </message>
    <message>
      <location filename="../algorithms/parameters.py" />
      <source>With auto, the unit that the DEM states, or else metres. Required if it states none and its CRS is in feet.</source>
      <translation>選 auto 時採用 DEM 註明的單位，否則視為公尺。若 DEM 未註明單位且其 CRS 以英尺為單位，則必須指定。</translation>
    </message>
    <message>
      <location filename="../algorithms/parameters.py" />
      <source>Height unit of the DEM</source>
      <translation>DEM 的高程單位</translation>
    </message>
    <message>
      <location filename="../algorithms/parameters.py" />
      <source>The same seed gives the same result.</source>
      <translation>相同的種子會得到相同的結果。</translation>
    </message>
    <message>
      <location filename="../algorithms/parameters.py" />
      <source>Random seed</source>
      <translation>亂數種子</translation>
    </message>
    <message>
      <location filename="../algorithms/point_clouds.py" />
      <source>Point cloud (LAS or LAZ files, or their folder)</source>
      <translation>點雲（LAS 或 LAZ 檔案，或其資料夾）</translation>
    </message>
    <message>
      <location filename="../algorithms/point_clouds.py" />
      <source>All tiles become one seamless raster. Noise and withheld points are ignored.</source>
      <translation>所有圖幅合成一張無接縫網格。忽略雜訊點與標為不使用的點。</translation>
    </message>
    <message>
      <location filename="../algorithms/point_clouds.py" />
      <source>In metres on the ground, whatever the unit of the CRS. A cell should hold several points.</source>
      <translation>以實地公尺計，與 CRS 的單位無關。每個像元應包含數個點。</translation>
    </message>
    <message>
      <location filename="../algorithms/point_clouds.py" />
      <source>classes takes the file's ground class, filter finds the ground itself, and auto takes classes if present.</source>
      <translation>classes 採用檔案的地面類別，filter 自行找出地面，auto 在有分類時採用分類。</translation>
    </message>
    <message>
      <location filename="../algorithms/point_clouds.py" />
      <source>Ground points</source>
      <translation>地面點</translation>
    </message>
    <message>
      <location filename="../algorithms/point_clouds.py" />
      <source>CRS of the point cloud</source>
      <translation>點雲的 CRS</translation>
    </message>
    <message>
      <location filename="../algorithms/point_clouds.py" />
      <source>With auto, the unit that the files state, or else that of their CRS.</source>
      <translation>選 auto 時採用檔案註明的單位，否則採用其 CRS 的單位。</translation>
    </message>
    <message>
      <location filename="../algorithms/point_clouds.py" />
      <source>For files that state no CRS, or a wrong one. Points are not reprojected.</source>
      <translation>用於未註明 CRS 或 CRS 有誤的檔案。不會重新投影點位。</translation>
    </message>
    <message>
      <location filename="../algorithms/point_clouds.py" />
      <source>Height unit of the points</source>
      <translation>點的高程單位</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/categories.py" />
      <source>Categories from polygons</source>
      <translation>由多邊形建立類別網格</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/categories.py" />
      <source>rasterize, rasterise, geology, soil, land cover, classes, legend</source>
      <translation>rasterize, rasterise, geology, soil, land cover, classes, legend, 網格化, 地質, 土壤, 土地覆蓋, 類別, 圖例</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/categories.py" />
      <source>
        Turns polygons, such as a geology or soil map, into a raster of classes that carries its legend. A cell takes
        the class of the polygon over its centre; where polygons overlap, the last one wins.

        Numbers are kept as codes, also when they are stored as text. Text labels are numbered from 1 in alphabetical
        order, and those that differ only in letter case or spaces are one class. Features without a value or a
        geometry are skipped, and the log counts them.

        A class raster may be given instead. It is put on the grid and marked as categories, so that a model never
        takes its codes for quantities.
    </source>
      <translation>將地質圖或土壤圖等多邊形轉為帶有圖例的類別網格。像元採用覆蓋其中心的多邊形類別；多邊形重疊時以最後一個為準。

數字會保留為代碼，以文字儲存時亦同。文字標籤依字母順序自 1 起編號，僅大小寫或空格不同者視為同一類別。沒有值或幾何的圖徵會略過，並在紀錄中列出數量。

也可改為提供類別網格。它會對齊至網格並標記為類別，使模型不會將代碼誤認為數量。</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/categories.py" />
      <source>Polygons</source>
      <translation>多邊形</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/categories.py" />
      <source>In any CRS. A raster of class codes will also do.</source>
      <translation>CRS 不拘。也可使用類別代碼網格。</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/categories.py" />
      <source>The result takes this raster's grid.</source>
      <translation>結果採用此網格。</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/categories.py" />
      <source>Band name</source>
      <translation>波段名稱</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/categories.py" />
      <source>Models find the predictor by this name. By default, the field's.</source>
      <translation>模型依此名稱尋找預測變數。預設為欄位名稱。</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/categories.py" />
      <source>Categories</source>
      <translation>類別網格</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/categories.py" />
      <source>A GeoTIFF of class codes, with their names inside it.</source>
      <translation>內含類別名稱的類別代碼 GeoTIFF。</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/classdistance.py" />
      <source>Distance to classes</source>
      <translation>至類別的距離</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/classdistance.py" />
      <source>proximity, euclidean, forest edge, settlements, built-up, raster distance</source>
      <translation>proximity, euclidean, forest edge, settlements, built-up, raster distance, 鄰近度, 歐氏距離, 林緣, 聚落, 建成區, 網格距離</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/classdistance.py" />
      <source>
        Writes the horizontal distance in metres on the ground to some classes of a land-cover raster, on its grid.

        To classes, it runs from each cell's centre to the centre of the nearest cell of those classes, and is 0 in
        them. To the edge, it runs to the nearest border between those classes and any other, from inside and from
        outside. The rim of the map and of its missing cells is no edge. Missing cells stay missing.
    </source>
      <translation>在土地覆蓋網格上，輸出至指定類別的實地水平距離（公尺）。

量至類別時，距離為各像元中心至該等類別最近像元的中心，類別內為 0。量至邊緣時，距離為至該等類別與其他類別最近的交界，內外兩側皆計算。地圖外緣與缺值像元的邊界不算邊緣。缺值像元仍為缺值。</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/classdistance.py" />
      <source>Codes or names, comma-separated. They count as one class.</source>
      <translation>代碼或名稱，以半形逗號分隔，合併視為一個類別。</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/classdistance.py" />
      <source>A raster of classes, such as land cover.</source>
      <translation>類別網格，如土地覆蓋。</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/classdistance.py" />
      <source>Measure to</source>
      <translation>量測至</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/classdistance.py" />
      <source>Choose edge for the forest edge.</source>
      <translation>要量至林緣請選 edge。</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/classdistance.py" />
      <source>By default after the classes, like forest_edge_distance.</source>
      <translation>預設依類別命名，如 forest_edge_distance。</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/classdistance.py" />
      <source>Distance</source>
      <translation>距離</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/classdistance.py" />
      <source>A GeoTIFF of metres.</source>
      <translation>單位為公尺的 GeoTIFF。</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/density.py" />
      <source>Density of features</source>
      <translation>圖徵密度</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/density.py" />
      <source>settlement density, population, road density, drainage density, heatmap</source>
      <translation>settlement density, population, road density, drainage density, heatmap, 聚落密度, 人口, 道路密度, 水系密度, 熱區圖</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/density.py" />
      <source>
        Writes the features per square kilometre within a radius of each cell: their number over the circle's area.
        Points count once each, and so do polygons, at their centroids. Lines give kilometres per square kilometre. A
        weight, such as a village's population, multiplies each feature.

        The circle is made of whole cells, and is sized on the ground at the raster's centre. Features outside the
        raster count, so do not clip them first. For the share of ground that a class covers, use Neighbourhood
        predictors.
    </source>
      <translation>輸出各像元指定半徑內每平方公里的圖徵數，即數量除以圓面積。每個點計一次，多邊形以其形心計一次。線則為每平方公里的公里數。權重（如村落人口）會乘到各圖徵上。

圓由完整像元組成，大小依網格中心的實地距離決定。網格外的圖徵也會計入，請勿事先裁切。要計算某類別的面積占比，請用「鄰域預測變數」。</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/density.py" />
      <source>Features</source>
      <translation>圖徵</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/density.py" />
      <source>Points, lines or polygons, in any CRS.</source>
      <translation>點、線或多邊形，CRS 不拘。</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/density.py" />
      <source>Weight</source>
      <translation>權重</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/density.py" />
      <source>A numeric field. By default each feature counts once.</source>
      <translation>數值欄位。預設每個圖徵計一次。</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/density.py" />
      <source>Radius (m)</source>
      <translation>半徑 (m)</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/density.py" />
      <source>On the ground, and at least one cell.</source>
      <translation>實地距離，至少一個像元。</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/density.py" />
      <source>By default, density.</source>
      <translation>預設為 density。</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/density.py" />
      <source>Density</source>
      <translation>密度</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/density.py" />
      <source>A GeoTIFF of features, or kilometres, per km².</source>
      <translation>每 km² 圖徵數或公里數的 GeoTIFF。</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/distance.py" />
      <source>Distance to features</source>
      <translation>至圖徵的距離</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/distance.py" />
      <source>proximity, euclidean, roads, rivers, streams</source>
      <translation>proximity, euclidean, roads, rivers, streams, 鄰近度, 歐氏距離, 道路, 河川, 溪流</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/distance.py" />
      <source>
        Writes the horizontal distance in metres from each cell's centre to the nearest point, line or polygon. It is
        0 inside polygons, unless you measure to their outlines, as for the distance to a forest's edge. Dissolve
        polygons that touch first, or their shared borders count. For a raster, use Distance to classes.

        Distances are measured to the geometry itself, not to a rasterised copy, and on the ground, also for a grid in
        degrees, feet or Web Mercator. Features outside the raster count, so do not clip them first.

        Models match predictors by band name. When you make several distances, give each its own name, such as
        road_distance and river_distance.
    </source>
      <translation>輸出各像元中心至最近的點、線或多邊形的水平距離（公尺）。多邊形內為 0，除非改量至其外框，如至林緣的距離。請先融合相鄰的多邊形，否則共用邊界也會計入。若為網格，請用「至類別的距離」。

距離量至幾何本身，而非網格化的副本，且為實地距離；網格為經緯度、英尺或 Web Mercator 時亦同。網格外的圖徵也會計入，請勿事先裁切。

模型依波段名稱配對預測變數。製作多個距離時，請各自命名，如 road_distance 與 river_distance。</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/distance.py" />
      <source>Points, lines or polygons, in any CRS. Heights are ignored.</source>
      <translation>點、線或多邊形，CRS 不拘。忽略高程。</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/distance.py" />
      <source>Measure to the outlines of polygons</source>
      <translation>量至多邊形外框</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/distance.py" />
      <source>From inside as well as outside.</source>
      <translation>內外兩側皆計算。</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/distance.py" />
      <source>By default, distance.</source>
      <translation>預設為 distance。</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/distance.py" />
      <source>A GeoTIFF of metres to the nearest feature.</source>
      <translation>至最近圖徵公尺數的 GeoTIFF。</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/neighbourhood.py" />
      <source>Neighbourhood predictors</source>
      <translation>鄰域預測變數</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/neighbourhood.py" />
      <source>neighborhood, focal, moving window, texture, tpi, topographic position, class share</source>
      <translation>neighborhood, focal, moving window, texture, tpi, topographic position, class share, 鄰域, 焦點統計, 移動視窗, 紋理, 地形位置, 類別占比</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/neighbourhood.py" />
      <source>
        Describes the square window around each cell, which tells a model far more than the cell alone. Bands are
        named like ndvi_mean9.

        Texture is the standard deviation in the window. Position is the cell less the window's mean: for heights,
        the topographic position index. All keep the band's unit. Missing cells are left out of a window, and stay
        missing. Bands of classes get no statistics, unless you name some of the classes: then the mean is
        their share of the window, from 0 to 1, such as the density of built-up land.
    </source>
      <translation>描述各像元周圍的方形視窗，提供模型的資訊遠多於單一像元。波段命名如 ndvi_mean9。

紋理為視窗內的標準差。位置為像元值減去視窗平均值：用於高程時即地形位置指數。皆沿用波段的單位。缺值像元不計入視窗，且仍為缺值。類別波段不計算統計值，除非指定部分類別：此時平均值為其在視窗中的占比（0 至 1），如建成地密度。</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/neighbourhood.py" />
      <source>By default, position for a band named elevation, and mean and texture for others.</source>
      <translation>預設對名為 elevation 的波段計算 position，其他波段計算 mean 與 texture。</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/neighbourhood.py" />
      <source>Raster</source>
      <translation>網格</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/neighbourhood.py" />
      <source>A scene, indices, terrain or a class map.</source>
      <translation>影像、指數、地形或類別圖。</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/neighbourhood.py" />
      <source>Classes to count</source>
      <translation>要計入的類別</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/neighbourhood.py" />
      <source>For their share of a class map: codes or names, comma-separated.</source>
      <translation>用於計算其在類別圖中的占比：代碼或名稱，以半形逗號分隔。</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/neighbourhood.py" />
      <source>Window sizes (cells)</source>
      <translation>視窗大小（像元）</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/neighbourhood.py" />
      <source>Odd numbers, comma-separated.</source>
      <translation>奇數，以半形逗號分隔。</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/neighbourhood.py" />
      <source>Statistics</source>
      <translation>統計值</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/neighbourhood.py" />
      <source>Include the input bands</source>
      <translation>包含輸入波段</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/neighbourhood.py" />
      <source>Then the result can replace the input.</source>
      <translation>如此結果便可取代輸入。</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/neighbourhood.py" />
      <source>Neighbourhood</source>
      <translation>鄰域</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/neighbourhood.py" />
      <source>A band for each input band, size and statistic.</source>
      <translation>每個輸入波段、視窗大小與統計值各一個波段。</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/sitepredictors.py" />
      <source>Site predictors</source>
      <translation>立地預測變數</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/sitepredictors.py" />
      <source>terrain, roads, rivers, geology, soil, stack</source>
      <translation>terrain, roads, rivers, geology, soil, stack, 地形, 道路, 河川, 地質, 土壤, 疊合</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/sitepredictors.py" />
      <source>
        Writes the predictors that do not change between dates as one raster, just as Assess soil loss makes them:
        elevation (m), slope (degrees), road_distance and river_distance (m), geology and soil. A layer that is not
        given is left out, so one model can serve sites with different data. Ground outside the geology or soil map
        is the category 'No data'.

        The result is on the DEM's grid, or on the scene's where the DEM is in degrees. Use it as the grid to match
        in later steps.
    </source>
      <translation>將不隨日期改變的預測變數輸出為一張網格，作法與「評估土壤流失」相同：elevation (m)、slope（度）、road_distance 與 river_distance (m)、geology 及 soil。未提供的圖層會略去，因此同一模型可用於資料不同的地點。地質圖或土壤圖以外的土地歸為 'No data' 類別。

結果採用 DEM 的網格；DEM 為經緯度時則採用影像的網格。後續步驟可用它作為要對齊的網格。</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/sitepredictors.py" />
      <source>Gives the grid where the DEM is in degrees.</source>
      <translation>DEM 為經緯度時，由此決定網格。</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/sitepredictors.py" />
      <source>A GeoTIFF with a named band for each predictor.</source>
      <translation>每個預測變數各有一個具名波段的 GeoTIFF。</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/stack.py" />
      <source>Stack rasters</source>
      <translation>疊合網格</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/stack.py" />
      <source>merge, composite, align, resample, bands</source>
      <translation>merge, composite, align, resample, bands, 合併, 合成, 對齊, 重新取樣, 波段</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/stack.py" />
      <source>
        Puts all bands of several rasters on one grid, in one file, and keeps their names, units, legends and dates.

        Quantities are interpolated bilinearly, or averaged onto larger cells. Categories take the nearest cell, so no
        code is invented. Each band keeps its own gaps. Unnamed bands become band_1, band_2 and so on, and the log
        lists the mapping.
    </source>
      <translation>將多張網格的所有波段對齊至同一網格並存成一個檔案，保留其名稱、單位、圖例與日期。

數量採雙線性內插，或平均至較大的像元。類別取最近的像元，因此不會產生不存在的代碼。各波段保留自己的缺值。未命名的波段會成為 band_1、band_2 等，對應關係列於紀錄中。</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/stack.py" />
      <source>Rasters</source>
      <translation>網格</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/stack.py" />
      <source>In any CRS, cell size and extent.</source>
      <translation>CRS、像元大小與範圍不拘。</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/stack.py" />
      <source>By default, the first raster's grid.</source>
      <translation>預設採用第一張網格。</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/stack.py" />
      <source>Comma-separated, one for each band. Replaces their own names.</source>
      <translation>以半形逗號分隔，每個波段一個，取代原有名稱。</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/stack.py" />
      <source>Stack</source>
      <translation>疊合網格</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/stack.py" />
      <source>A GeoTIFF with all the bands, in order.</source>
      <translation>依序包含所有波段的 GeoTIFF。</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/terrain.py" />
      <source>Terrain predictors</source>
      <translation>地形預測變數</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/terrain.py" />
      <source>dem, slope, aspect, elevation</source>
      <translation>dem, slope, aspect, elevation, 數值高程模型, 坡度, 坡向, 高程</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/terrain.py" />
      <source>
        Writes elevation (m), slope (degrees) and other attributes of a DEM as named bands. Distances are metres on
        the ground, so a DEM in degrees, feet or Web Mercator needs no z factor.

        Slope = atan(sqrt((dz/dx)² + (dz/dy)²)) from the 3 x 3 neighbourhood (Horn 1981). Cells at an edge or beside
        a gap use the neighbours that they have. Aspect is clockwise from true north, and missing on flat ground;
        northness and eastness, sin(slope) times its cosine and sine, suit a model better.
    </source>
      <translation>將 DEM 的高程 (m)、坡度（度）及其他屬性輸出為具名波段。距離為實地公尺，因此經緯度、英尺或 Web Mercator 的 DEM 都不需要 z 係數。

坡度 = atan(sqrt((dz/dx)² + (dz/dy)²))，由 3 x 3 鄰域求得 (Horn 1981)。位於邊緣或缺值旁的像元使用現有的相鄰像元。坡向自真北順時針起算，平地為缺值；northness 與 eastness 為 sin(坡度) 乘以坡向的餘弦與正弦，較適合模型使用。</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/terrain.py" />
      <source>Terrain</source>
      <translation>地形</translation>
    </message>
    <message>
      <location filename="../algorithms/predictors/terrain.py" />
      <source>A GeoTIFF with a named band for each attribute.</source>
      <translation>每項屬性各有一個具名波段的 GeoTIFF。</translation>
    </message>
    <message>
      <location filename="../algorithms/rainfall.py" />
      <source>In mm: one annual raster, twelve monthly rasters, or one raster of twelve bands.</source>
      <translation>單位 mm：一張年雨量網格、十二張月雨量網格，或一張十二波段的網格。</translation>
    </message>
    <message>
      <location filename="../algorithms/rainfall.py" />
      <source>renard_freimund and fournier (monthly rain) were fitted in the continental United States, lo in Hawaii, and taiwan_ in those regions. power is your own a x P^b. They differ up to threefold: prefer a local one.</source>
      <translation>renard_freimund 與 fournier（月雨量）在美國本土擬合，lo 在夏威夷，taiwan_ 在臺灣各該區域。power 為自訂的 a x P^b。各式可相差達三倍，請優先採用當地的關係式。</translation>
    </message>
    <message>
      <location filename="../algorithms/rainfall.py" />
      <source>For the relation power, R = a x P^b, with annual rainfall P in mm.</source>
      <translation>用於 power 關係式 R = a x P^b，P 為年雨量 (mm)。</translation>
    </message>
    <message>
      <location filename="../algorithms/rainfall.py" />
      <source>The units of the R that a x P^b gives. us is multiplied by 17.02.</source>
      <translation>a x P^b 所得 R 的單位。us 會乘以 17.02。</translation>
    </message>
    <message>
      <location filename="../algorithms/rainfall.py" />
      <source>annual: each band or field is a year's total, and they are averaged. monthly: twelve totals. daily_mean: the mean per day of one year or twelve months, as in ERA5. auto uses their number and names.</source>
      <translation>annual：每個波段或欄位為一年的總量，取其平均。monthly：十二個月總量。daily_mean：一年或十二個月的日平均值，如 ERA5。auto 依其數量與名稱判定。</translation>
    </message>
    <message>
      <location filename="../algorithms/rainfall.py" />
      <source>Rainfall</source>
      <translation>雨量</translation>
    </message>
    <message>
      <location filename="../algorithms/rainfall.py" />
      <source>Relation of R to rainfall</source>
      <translation>R 與雨量的關係式</translation>
    </message>
    <message>
      <location filename="../algorithms/rainfall.py" />
      <source>Period of the rainfall values</source>
      <translation>雨量值的期間</translation>
    </message>
    <message>
      <location filename="../algorithms/rainfall.py" />
      <source>Own relation: coefficient a</source>
      <translation>自訂關係式：係數 a</translation>
    </message>
    <message>
      <location filename="../algorithms/rainfall.py" />
      <source>Own relation: exponent b</source>
      <translation>自訂關係式：指數 b</translation>
    </message>
    <message>
      <location filename="../algorithms/rainfall.py" />
      <source>Own relation: units of R</source>
      <translation>自訂關係式：R 的單位</translation>
    </message>
    <message>
      <location filename="../algorithms/settings.py" />
      <source>Most threads (0 for all cores)</source>
      <translation>執行緒上限（0 表示所有核心）</translation>
    </message>
    <message>
      <location filename="../algorithms/settings.py" />
      <source>Most memory for one run, in GB (0 for all)</source>
      <translation>單次執行的記憶體上限，單位 GB（0 表示全部）</translation>
    </message>
    <message>
      <location filename="../algorithms/settings.py" />
      <source>Dask scheduler, as tcp://host:8786 (empty for this computer)</source>
      <translation>Dask 排程器，如 tcp://host:8786（留空表示本機）</translation>
    </message>
    <message>
      <location filename="../algorithms/settings.py" />
      <source>Compress with ZSTD (faster, but some QGIS builds cannot read it)</source>
      <translation>以 ZSTD 壓縮（較快，但部分 QGIS 版本無法讀取）</translation>
    </message>
    <message>
      <location filename="../algorithms/site.py" />
      <source>The distance to them is a predictor. Features outside the area count too.</source>
      <translation>至它們的距離為預測變數。區域外的圖徵也會計入。</translation>
    </message>
    <message>
      <location filename="../algorithms/site.py" />
      <source>Polygons or a raster of classes, used as a predictor.</source>
      <translation>多邊形或類別網格，作為預測變數。</translation>
    </message>
    <message>
      <location filename="../algorithms/site.py" />
      <source>Geology</source>
      <translation>地質</translation>
    </message>
    <message>
      <location filename="../algorithms/site.py" />
      <source>Geology class field</source>
      <translation>地質類別欄位</translation>
    </message>
    <message>
      <location filename="../algorithms/site.py" />
      <source>Soil types</source>
      <translation>土壤類型</translation>
    </message>
    <message>
      <location filename="../algorithms/site.py" />
      <source>Soil class field</source>
      <translation>土壤類別欄位</translation>
    </message>
    <message>
      <location filename="../algorithms/slopes.py" />
      <source>The help of the LS factor algorithm gives each formula.</source>
      <translation>各公式見 LS 因子演算法的說明。</translation>
    </message>
    <message>
      <location filename="../algorithms/slopes.py" />
      <source>Cells further down count as the foot of a slope this long. 0 means no limit.</source>
      <translation>更下方的像元視為位於此長度坡面的坡腳。0 表示不限。</translation>
    </message>
    <message>
      <location filename="../algorithms/slopes.py" />
      <source>A channel starts where converging flow drains this area, and is nodata. 0 keeps every cell.</source>
      <translation>匯聚水流的集水面積達此值處即為河道起點，河道為 nodata。0 表示保留所有像元。</translation>
    </message>
    <message>
      <location filename="../algorithms/slopes.py" />
      <source>multiple shares flow among a cell's lower sides; single takes the steepest way (D8).</source>
      <translation>multiple 將水流分配至像元較低的各側；single 取最陡的方向 (D8)。</translation>
    </message>
    <message>
      <location filename="../algorithms/slopes.py" />
      <source>Slope length restarts below lines, the outlines of polygons, and the cells of a 0/1 raster that are 1. A raster of field numbers gives the boundaries between them.</source>
      <translation>坡長在線、多邊形外框及 0/1 網格中值為 1 的像元下方重新起算。坵塊編號網格則以坵塊間的邊界為準。</translation>
    </message>
    <message>
      <location filename="../algorithms/slopes.py" />
      <source>Wide roads, yards or buffer strips: polygons, or cells other than 0. No flow runs inside them.</source>
      <translation>寬的道路、場地或緩衝帶：多邊形或不為 0 的像元。其內部沒有水流。</translation>
    </message>
    <message>
      <location filename="../algorithms/slopes.py" />
      <source>LS formula</source>
      <translation>LS 公式</translation>
    </message>
    <message>
      <location filename="../algorithms/slopes.py" />
      <source>Longest slope (m)</source>
      <translation>最大坡長 (m)</translation>
    </message>
    <message>
      <location filename="../algorithms/slopes.py" />
      <source>Area that starts a channel (ha)</source>
      <translation>河道起始集水面積 (ha)</translation>
    </message>
    <message>
      <location filename="../algorithms/slopes.py" />
      <source>Barriers (field boundaries, roads, ditches)</source>
      <translation>阻隔物（坵塊邊界、道路、溝渠）</translation>
    </message>
    <message>
      <location filename="../algorithms/slopes.py" />
      <source>Barriers over their whole area</source>
      <translation>全面積阻隔物</translation>
    </message>
    <message>
      <location filename="../algorithms/soils.py" />
      <source>Sand</source>
      <translation>砂粒</translation>
    </message>
    <message>
      <location filename="../algorithms/soils.py" />
      <source>0.05 to 2 mm, in the topsoil.</source>
      <translation>表土中 0.05 至 2 mm 的顆粒。</translation>
    </message>
    <message>
      <location filename="../algorithms/soils.py" />
      <source>Silt</source>
      <translation>坋粒</translation>
    </message>
    <message>
      <location filename="../algorithms/soils.py" />
      <source>0.002 to 0.05 mm, in the topsoil. By default, 100 % less sand and clay.</source>
      <translation>表土中 0.002 至 0.05 mm 的顆粒。預設為 100 % 減去砂粒與黏粒。</translation>
    </message>
    <message>
      <location filename="../algorithms/soils.py" />
      <source>Clay</source>
      <translation>黏粒</translation>
    </message>
    <message>
      <location filename="../algorithms/soils.py" />
      <source>Under 0.002 mm, in the topsoil.</source>
      <translation>表土中小於 0.002 mm 的顆粒。</translation>
    </message>
    <message>
      <location filename="../algorithms/soils.py" />
      <source>Organic carbon</source>
      <translation>有機碳</translation>
    </message>
    <message>
      <location filename="../algorithms/soils.py" />
      <source>Its content in the topsoil, not its stock.</source>
      <translation>表土中的含量，而非儲量。</translation>
    </message>
    <message>
      <location filename="../algorithms/soils.py" />
      <source>Very fine sand</source>
      <translation>極細砂</translation>
    </message>
    <message>
      <location filename="../algorithms/soils.py" />
      <source>For the nomograph: 0.05 to 0.1 mm. By default, estimated from sand.</source>
      <translation>用於 nomograph：0.05 至 0.1 mm。預設由砂粒估算。</translation>
    </message>
    <message>
      <location filename="../algorithms/soils.py" />
      <source>Structure class</source>
      <translation>土壤構造等級</translation>
    </message>
    <message>
      <location filename="../algorithms/soils.py" />
      <source>For the nomograph: 1 (very fine granular) to 4 (blocky). By default 2.</source>
      <translation>用於 nomograph：1（極細粒狀）至 4（塊狀）。預設為 2。</translation>
    </message>
    <message>
      <location filename="../algorithms/soils.py" />
      <source>Permeability class</source>
      <translation>滲透性等級</translation>
    </message>
    <message>
      <location filename="../algorithms/soils.py" />
      <source>For the nomograph: 1 (rapid) to 6 (very slow). By default 3.</source>
      <translation>用於 nomograph：1（快）至 6（極慢）。預設為 3。</translation>
    </message>
    <message>
      <location filename="../algorithms/soils.py" />
      <source>epic needs only texture and carbon. nomograph also uses structure and permeability.</source>
      <translation>epic 只需要質地與有機碳。nomograph 另使用構造與滲透性。</translation>
    </message>
    <message>
      <location filename="../algorithms/soils.py" />
      <source>Of sand, silt, clay and very fine sand. SoilGrids has g/kg.</source>
      <translation>砂粒、坋粒、黏粒與極細砂的單位。SoilGrids 為 g/kg。</translation>
    </message>
    <message>
      <location filename="../algorithms/soils.py" />
      <source>SoilGrids has dg/kg. May be left unset for per cent, if texture is in per cent too.</source>
      <translation>SoilGrids 為 dg/kg。若與質地同為百分比，可不設定。</translation>
    </message>
    <message>
      <location filename="../algorithms/soils.py" />
      <source>In place of rasters. Fields called sand, silt, clay and carbon are found by themselves.</source>
      <translation>取代網格。名為 sand、silt、clay 與 carbon 的欄位會自動找到。</translation>
    </message>
    <message>
      <location filename="../algorithms/soils.py" />
      <source>The carbon input holds organic matter, which is 1.72 times the carbon.</source>
      <translation>有機碳輸入的內容為有機質，即有機碳的 1.72 倍。</translation>
    </message>
    <message>
      <location filename="../algorithms/soils.py" />
      <source>Parts that add up to within this of 100 % are scaled to 100 %.</source>
      <translation>總和與 100 % 的差距在此值以內時，按比例調整為 100 %。</translation>
    </message>
    <message>
      <location filename="../algorithms/soils.py" />
      <source>or soil polygons</source>
      <translation>或土壤多邊形</translation>
    </message>
    <message>
      <location filename="../algorithms/soils.py" />
      <source>Units of sand, silt and clay</source>
      <translation>砂粒、坋粒與黏粒的單位</translation>
    </message>
    <message>
      <location filename="../algorithms/soils.py" />
      <source>Units of organic carbon</source>
      <translation>有機碳的單位</translation>
    </message>
    <message>
      <location filename="../algorithms/soils.py" />
      <source>Equation for K</source>
      <translation>K 的公式</translation>
    </message>
    <message>
      <location filename="../algorithms/soils.py" />
      <source>Carbon is given as organic matter</source>
      <translation>有機碳以有機質表示</translation>
    </message>
    <message>
      <location filename="../algorithms/soils.py" />
      <source>Tolerance of sand + silt + clay (%)</source>
      <translation>砂粒 + 坋粒 + 黏粒的容許差 (%)</translation>
    </message>
    <message>
      <location filename="../algorithms/soils.py" />
      <source>{}: field</source>
      <translation>{}：欄位</translation>
    </message>
    <message>
      <location filename="../algorithms/soils.py" />
      <source>{}: one value</source>
      <translation>{}：單一值</translation>
    </message>
    <message>
      <location filename="../algorithms/treatment.py" />
      <source>Without polygons, the change applies everywhere.</source>
      <translation>未提供多邊形時，改變套用至全區。</translation>
    </message>
    <message>
      <location filename="../algorithms/treatment.py" />
      <source>From 0 to 1, on any grid. Where it is missing, nothing changes.</source>
      <translation>介於 0 至 1，網格不拘。缺值處維持不變。</translation>
    </message>
    <message>
      <location filename="../algorithms/treatment.py" />
      <source>From 0 to 1 for each polygon. Where it is empty, the new raster or number applies, if any.</source>
      <translation>每個多邊形介於 0 至 1。空白處套用新的網格或數值（若有）。</translation>
    </message>
    <message>
      <location filename="../algorithms/treatment.py" />
      <source>Areas to change</source>
      <translation>要改變的區域</translation>
    </message>
    <message>
      <location filename="../algorithms/treatment.py" />
      <source>New {}</source>
      <translation>新的 {}</translation>
    </message>
    <message>
      <location filename="../algorithms/treatment.py" />
      <source>or one new value of {}</source>
      <translation>或新的 {} 單一值</translation>
    </message>
    <message>
      <location filename="../algorithms/treatment.py" />
      <source>or a field with the new {}</source>
      <translation>或含新 {} 的欄位</translation>
    </message>
    <message>
      <location filename="../algorithms/workflows/__init__.py" />
      <source>Workflows</source>
      <translation>工作流程</translation>
    </message>
    <message>
      <location filename="../algorithms/workflows/assess.py" />
      <source>Assess soil loss</source>
      <translation>評估土壤流失</translation>
    </message>
    <message>
      <location filename="../algorithms/workflows/assess.py" />
      <source>erosion, usle, rusle, random forest, cover factor, watershed, ndvi</source>
      <translation>erosion, usle, rusle, random forest, cover factor, watershed, ndvi, 沖蝕, 侵蝕, 通用土壤流失公式, 隨機森林, 覆蓋與管理因子, 集水區, 水土保持</translation>
    </message>
    <message>
      <location filename="../algorithms/workflows/assess.py" />
      <source>
        Maps the cover factor C and soil loss for every scene, from a DEM and one land-cover map. Make each scene
        with Prepare scene. Give the date of the land-cover map, or put the scene that goes with it first.

        A = R x K x LS x C x P, in t/ha/yr (Wischmeier and Smith 1978). The table gives C for the land-cover map. The
        recommended method keeps that C unless the scenes show a change. Ground that lost vegetation to fire, a
        landslide or clearing gets a C that follows the cover lost. Ground that became another class of the map gets
        the C of that class, which a random forest names for each date. Season, crop rotation, haze, cloud and snow
        are not change, and a hidden cell keeps its last known state. The paper's method lets one random forest vote
        on every date: it reads low, and takes season for change.

        Under Advanced, rainfall can stand in for R, and soil texture for K.

        The folder receives c_&lt;date&gt;.tif, soil_loss_&lt;date&gt;.tif, summary.csv and report.html, and with the recommended
        method change_&lt;date&gt;.tif. The date 'lookup' is the land-cover map with its table. The work is done on the
        DEM's grid, or on that of the map's scene where the DEM is in degrees, and all dates are compared over the
        same cells.

        Run again into the same folder, it redoes only what the changed inputs affect, and it resumes after a crash.
        That work is kept in the subfolder .stages, which is safe to delete.
    </source>
      <translation>由 DEM 與一張土地覆蓋圖，繪製每幅影像的覆蓋與管理因子 C 及土壤流失量。請以「影像前處理」製作各影像。請輸入土地覆蓋圖的日期，或將與其同期的影像排在第一位。

A = R x K x LS x C x P，單位 t/ha/yr (Wischmeier and Smith 1978)。表格提供土地覆蓋圖的 C。除非影像顯示有變遷，建議方法會保留該 C。因火災、崩塌或開墾而失去植生的地表，其 C 隨失去的覆蓋而定。轉為地圖上另一類別的地表取得該類別的 C，類別由每一期的隨機森林判定。季節、輪作、霾、雲與積雪不視為變遷，被遮蔽的像元保留最後已知的狀態。論文方法由一個隨機森林對每一期投票：結果偏低，且會將季節差異誤認為變遷。

在進階參數中，可用雨量代替 R，用土壤質地代替 K。

資料夾中會產生 c_&lt;date&gt;.tif、soil_loss_&lt;date&gt;.tif、summary.csv 與 report.html，建議方法另有 change_&lt;date&gt;.tif。日期 'lookup' 代表土地覆蓋圖搭配其表格的結果。運算在 DEM 的網格上進行；DEM 為經緯度時則用地圖同期影像的網格，且各期皆以相同的像元比較。

再次輸出至同一資料夾時，只會重算受輸入變更影響的部分，當機後也能接續。這些中間成果存放在子資料夾 .stages，可放心刪除。</translation>
    </message>
    <message>
      <location filename="../algorithms/workflows/assess.py" />
      <source>One for each date.</source>
      <translation>每個日期一幅。</translation>
    </message>
    <message>
      <location filename="../algorithms/workflows/assess.py" />
      <source>A year or a day. The nearest scene goes with the map. If it is not set, the first scene does.</source>
      <translation>年份或日期。最接近的影像視為與地圖同期；未設定時則為第一幅影像。</translation>
    </message>
    <message>
      <location filename="../algorithms/workflows/assess.py" />
      <source>Scenes</source>
      <translation>影像</translation>
    </message>
    <message>
      <location filename="../algorithms/workflows/assess.py" />
      <source>Date of the land-cover map</source>
      <translation>土地覆蓋圖的日期</translation>
    </message>
    <message>
      <location filename="../algorithms/workflows/assess.py" />
      <source>recommended changes the mapped C only where the images show change. paper lets one forest vote.</source>
      <translation>recommended 僅在影像顯示變遷之處改變原圖的 C。paper 由一個森林投票決定。</translation>
    </message>
    <message>
      <location filename="../algorithms/workflows/assess.py" />
      <source>Open the soil-loss maps</source>
      <translation>開啟土壤流失圖</translation>
    </message>
    <message>
      <location filename="../algorithms/workflows/assess.py" />
      <source>Adds one layer for each date, and the latest map of change.</source>
      <translation>為每個日期加入一個圖層，並加入最新一期的變遷圖。</translation>
    </message>
    <message>
      <location filename="../algorithms/workflows/assess.py" />
      <source>Receives the maps, the summary and the report.</source>
      <translation>存放地圖、摘要與報告。</translation>
    </message>
    <message>
      <location filename="../algorithms/workflows/assess.py" />
      <source>Summary table</source>
      <translation>摘要表</translation>
    </message>
    <message>
      <location filename="../algorithms/workflows/assess.py" />
      <source>Mean soil loss on the latest date (t/ha/yr)</source>
      <translation>最新一期的平均土壤流失量 (t/ha/yr)</translation>
    </message>
    <message>
      <location filename="../algorithms/workflows/assess.py" />
      <source>Total soil loss on the latest date (t/yr)</source>
      <translation>最新一期的土壤流失總量 (t/yr)</translation>
    </message>
    <message>
      <location filename="../algorithms/workflows/assess.py" />
      <source>(paper method only)</source>
      <translation>（僅用於論文方法）</translation>
    </message>
    <message>
      <location filename="../algorithms/workflows/demodata.py" />
      <source>Generate a demo watershed</source>
      <translation>產生示範集水區</translation>
    </message>
    <message>
      <location filename="../algorithms/workflows/demodata.py" />
      <source>example, sample, synthetic, tutorial, erosion</source>
      <translation>example, sample, synthetic, tutorial, erosion, 範例, 樣本, 合成, 教學, 沖蝕</translation>
    </message>
    <message>
      <location filename="../algorithms/workflows/demodata.py" />
      <source>
        Writes a synthetic mountain watershed with every input of Assess soil loss: DEM, land cover with its table,
        scenes, roads, rivers, geology, soil, zones, R and K. It describes no real place.

        The cells are 10 m, and the classes have their shares in the Shihmen Reservoir watershed. A storm bares some
        steep slopes before the second date, and they regrow over the following years. The folder 'truth' holds each
        date's true C.
    </source>
      <translation>產生一個合成的山區集水區，包含「評估土壤流失」的所有輸入：DEM、土地覆蓋及其表格、影像、道路、河川、地質、土壤、分區、R 與 K。它不代表任何真實地點。

像元為 10 m，各類別的占比同石門水庫集水區。第二期之前的一場暴雨使部分陡坡裸露，其後數年逐漸復育。'truth' 資料夾存放各期真實的 C。</translation>
    </message>
    <message>
      <location filename="../algorithms/workflows/demodata.py" />
      <source>2755 gives the 7.6 million cells of the Shihmen Reservoir watershed.</source>
      <translation>2755 可得到石門水庫集水區的 760 萬個像元。</translation>
    </message>
    <message>
      <location filename="../algorithms/workflows/demodata.py" />
      <source>Cells on each side</source>
      <translation>每邊像元數</translation>
    </message>
    <message>
      <location filename="../algorithms/workflows/demodata.py" />
      <source>Number of dates</source>
      <translation>期數</translation>
    </message>
    <message>
      <location filename="../algorithms/workflows/demodata.py" />
      <source>One scene a year.</source>
      <translation>每年一幅影像。</translation>
    </message>
    <message>
      <location filename="../algorithms/workflows/demodata.py" />
      <source>Receives the rasters, vector layers and table.</source>
      <translation>存放網格、向量圖層與表格。</translation>
    </message>
    <message>
      <location filename="../plugin.py" />
      <source>Open the demo project</source>
      <translation>開啟示範專案</translation>
    </message>
    <message>
      <location filename="../resources/models/classic_rusle.model3" />
      <source>Classic RUSLE from a look-up table</source>
      <translation>以對照表計算傳統 RUSLE</translation>
    </message>
    <message>
      <location filename="../resources/models/classic_rusle.model3" />
      <source>Models</source>
      <translation>模型</translation>
    </message>
    <message>
      <location filename="../resources/models/classic_rusle.model3" />
      <source>Soil loss in t/ha/yr with no imagery: LS from the DEM, C from a land-cover map and its table or a preset, and R, K and P as rasters or numbers. Slope length restarts below any barriers. The maps take the DEM's grid.</source>
      <translation>不需影像即可求得土壤流失量（t/ha/yr）：LS 取自 DEM，C 取自土地覆蓋圖及其對照表或內建表格，R、K 與 P 可為網格或數值。坡長在阻隔物下方重新起算。輸出圖採用 DEM 的網格。</translation>
    </message>
    <message>
      <location filename="../resources/models/classic_rusle.model3" />
      <source>A raster in any CRS and cell size. In t ha h/(ha MJ mm), mostly 0.005 to 0.07, unless its units are set to us.</source>
      <translation>網格，CRS 與像元大小不拘。單位為 t ha h/(ha MJ mm)，多介於 0.005 至 0.07，除非單位設為 us。</translation>
    </message>
    <message>
      <location filename="../resources/models/classic_rusle.model3" />
      <source>For the whole area. In t ha h/(ha MJ mm), mostly 0.005 to 0.07, unless its units are set to us.</source>
      <translation>適用於全區。單位為 t ha h/(ha MJ mm)，多介於 0.005 至 0.07，除非單位設為 us。</translation>
    </message>
    <message>
      <location filename="../resources/models/classic_rusle.model3" />
      <source>A raster in any CRS and cell size. From 0 to 1. It is 1, no practice, where it is NoData or left out.</source>
      <translation>網格，CRS 與像元大小不拘。介於 0 到 1。未提供或為 NoData 處為 1，表示無水土保持措施。</translation>
    </message>
    <message>
      <location filename="../resources/models/classic_rusle.model3" />
      <source>For the whole area. From 0 to 1. It is 1, no practice, where it is NoData or left out.</source>
      <translation>適用於全區。介於 0 到 1。未提供或為 NoData 處為 1，表示無水土保持措施。</translation>
    </message>
    <message>
      <location filename="../resources/models/classic_rusle.model3" />
      <source>A raster in any CRS and cell size. In MJ mm/(ha h yr), unless its units are set to us.</source>
      <translation>網格，CRS 與像元大小不拘。單位為 MJ mm/(ha h yr)，除非單位設為 us。</translation>
    </message>
    <message>
      <location filename="../resources/models/classic_rusle.model3" />
      <source>For the whole area. In MJ mm/(ha h yr), unless its units are set to us.</source>
      <translation>適用於全區。單位為 MJ mm/(ha h yr)，除非單位設為 us。</translation>
    </message>
    <message>
      <location filename="../resources/models/classic_rusle.model3" />
      <source>Erosion by RUSLE, with no imagery.</source>
      <translation>不需影像，以 RUSLE 估算沖蝕（erosion）。</translation>
    </message>
    <message>
      <location filename="../resources/models/classic_rusle.model3" />
      <source>Units of K (si is t ha h/(ha MJ mm))</source>
      <translation>K 的單位（si 為 t ha h/(ha MJ mm)）</translation>
    </message>
    <message>
      <location filename="../resources/models/classic_rusle.model3" />
      <source>or one value of K</source>
      <translation>或 K 的單一值</translation>
    </message>
    <message>
      <location filename="../resources/models/classic_rusle.model3" />
      <source>or one value of P</source>
      <translation>或 P 的單一值</translation>
    </message>
    <message>
      <location filename="../resources/models/classic_rusle.model3" />
      <source>Units of R (si is MJ mm/(ha h yr))</source>
      <translation>R 的單位（si 為 MJ mm/(ha h yr)）</translation>
    </message>
    <message>
      <location filename="../resources/models/classic_rusle.model3" />
      <source>or one value of R</source>
      <translation>或 R 的單一值</translation>
    </message>
    <message>
      <location filename="../resources/models/future_soil_loss.model3" />
      <source>Future land cover and soil loss</source>
      <translation>未來土地覆蓋與土壤流失</translation>
    </message>
    <message>
      <location filename="../resources/models/future_soil_loss.model3" />
      <source>Projects land cover from two dated maps and their drivers, looks up C for the later map and for the projection, and gives the change in soil loss as a map and by zone. R, K and LS stay as they are, and so does P unless it comes from the table. The change is given as loss avoided, so it is negative where erosion rises. The soil-loss maps take the DEM's grid.</source>
      <translation>由兩期土地覆蓋圖及其驅動因子推估未來的土地覆蓋，分別查出後期圖與推估圖的 C，並以地圖及分區列出土壤流失量的變化。R、K 與 LS 維持不變；P 除非來自表格，否則也維持不變。變化以減少的流失量表示，因此沖蝕增加處為負值。土壤流失圖採用 DEM 的網格。</translation>
    </message>
    <message>
      <location filename="../resources/models/future_soil_loss.model3" />
      <source>Erosion by RUSLE under land cover that a random forest projects.</source>
      <translation>在隨機森林（random forest）推估的土地覆蓋下，以 RUSLE 估算沖蝕（erosion）。</translation>
    </message>
    <message>
      <location filename="../resources/models/future_soil_loss.model3" />
      <source>Change by zone</source>
      <translation>各分區的變化</translation>
    </message>
    <message>
      <location filename="../resources/models/future_soil_loss.model3" />
      <source>Future soil loss</source>
      <translation>未來土壤流失量</translation>
    </message>
    <message>
      <location filename="../resources/models/future_soil_loss.model3" />
      <source>Future cover factor</source>
      <translation>未來覆蓋與管理因子</translation>
    </message>
    <message>
      <location filename="../resources/models/future_soil_loss.model3" />
      <source>Future land cover</source>
      <translation>未來土地覆蓋</translation>
    </message>
    <message>
      <location filename="../resources/models/image_to_soil_loss.model3" />
      <source>Soil loss from an image and training polygons</source>
      <translation>由影像與訓練多邊形求土壤流失</translation>
    </message>
    <message>
      <location filename="../resources/models/image_to_soil_loss.model3" />
      <source>For a place with no land-cover map. Learns the classes of the training polygons from the image, maps them, looks up C for each class in a table or preset, and multiplies it by LS from the DEM and by R, K and P to give soil loss in t/ha/yr. A table of class areas, if given, is matched. The maps take the image's grid.</source>
      <translation>適用於沒有土地覆蓋圖的地區。由影像學習訓練多邊形的類別並製圖，從對照表或內建表格查出各類別的 C，再乘上由 DEM 求得的 LS 以及 R、K 與 P，得到土壤流失量（t/ha/yr）。若提供類別面積表，則使面積與其相符。輸出圖採用影像的網格。</translation>
    </message>
    <message>
      <location filename="../resources/models/image_to_soil_loss.model3" />
      <source>Erosion by RUSLE, with land cover mapped by a random forest.</source>
      <translation>以隨機森林（random forest）繪製土地覆蓋，再以 RUSLE 估算沖蝕（erosion）。</translation>
    </message>
    <message>
      <location filename="../resources/models/image_to_soil_loss.model3" />
      <source>Image, as one file or its bands</source>
      <translation>影像（單一檔案或各波段）</translation>
    </message>
    <message>
      <location filename="../resources/models/image_to_soil_loss.model3" />
      <source>Training polygons or points</source>
      <translation>訓練多邊形或點</translation>
    </message>
    <message>
      <location filename="../resources/models/image_to_soil_loss.model3" />
      <source>Model accuracy</source>
      <translation>模型準確度</translation>
    </message>
    <message>
      <location filename="../resources/models/image_to_soil_loss.model3" />
      <source>Land cover</source>
      <translation>土地覆蓋</translation>
    </message>
    <message>
      <location filename="../resources/models/lidar_land_cover.model3" />
      <source>Land cover from LiDAR and an orthophoto</source>
      <translation>由光達與正射影像繪製土地覆蓋</translation>
    </message>
    <message>
      <location filename="../resources/models/lidar_land_cover.model3" />
      <source>The method of García-Gutiérrez, Martínez-Álvarez and Riquelme. Computes features for each cell of a point cloud, keeps the most telling by CFS, learns the classes of the training samples with a C4.5 tree, maps them, and checks the map against separate test samples. Give the map to the look-up of C to go on to soil loss.</source>
      <translation>García-Gutiérrez、Martínez-Álvarez 與 Riquelme 的方法。為點雲的每個像元計算特徵，以 CFS 保留最具鑑別力者，用 C4.5 決策樹學習訓練樣本的類別並製圖，再以獨立的測試樣本檢核。將此圖交給 C 的查表步驟，即可進一步求得土壤流失量。</translation>
    </message>
    <message>
      <location filename="../resources/models/lidar_land_cover.model3" />
      <source>Land cover from a point cloud, by a decision tree.</source>
      <translation>以決策樹由點雲繪製土地覆蓋。</translation>
    </message>
    <message>
      <location filename="../resources/models/lidar_land_cover.model3" />
      <source>Class field of the test samples</source>
      <translation>測試樣本的類別欄位</translation>
    </message>
    <message>
      <location filename="../resources/models/lidar_land_cover.model3" />
      <source>Test polygons or points, not used in training</source>
      <translation>測試多邊形或點（未用於訓練）</translation>
    </message>
    <message>
      <location filename="../resources/models/lidar_land_cover.model3" />
      <source>Decision tree</source>
      <translation>決策樹</translation>
    </message>
    <message>
      <location filename="../resources/models/lidar_land_cover.model3" />
      <source>Selected features</source>
      <translation>選出的特徵</translation>
    </message>
    <message>
      <location filename="../resources/models/paper_method.model3" />
      <source>Paper method, step by step</source>
      <translation>論文方法（逐步）</translation>
    </message>
    <message>
      <location filename="../resources/models/paper_method.model3" />
      <source>The published random-forest method as a chain of single steps, to read and adapt. It trains on the scene that goes with the land-cover map, and maps C and soil loss for the scene to assess, which may be the same one. The maps equal those of Assess soil loss with the method 'paper'.</source>
      <translation>將已發表的隨機森林方法拆成一連串單一步驟，便於閱讀與修改。以土地覆蓋圖同期的影像訓練，再為待評估的影像（可為同一幅）繪製 C 與土壤流失量。結果與「評估土壤流失」採用 'paper' 方法時相同。</translation>
    </message>
    <message>
      <location filename="../resources/models/paper_method.model3" />
      <source>Erosion by USLE or RUSLE, with C from NDVI and terrain by a random forest.</source>
      <translation>以隨機森林（random forest）由 NDVI 與地形求得 C，再以 USLE 或 RUSLE 估算沖蝕（erosion）。</translation>
    </message>
    <message>
      <location filename="../resources/models/paper_method.model3" />
      <source>Scene of the land-cover map</source>
      <translation>土地覆蓋圖同期的影像</translation>
    </message>
    <message>
      <location filename="../resources/models/paper_method.model3" />
      <source>Scene to assess</source>
      <translation>待評估的影像</translation>
    </message>
    <message>
      <location filename="../resources/models/sediment_delivery.model3" />
      <source>Sediment delivery from land cover</source>
      <translation>由土地覆蓋求泥砂遞移</translation>
    </message>
    <message>
      <location filename="../resources/models/sediment_delivery.model3" />
      <source>From a DEM, a land-cover map with its table of C, and R and K, to the tonnes and cubic metres a year at each outlet or reservoir. Without outlets, the figures are for the whole area. It chains the look-up, LS, USLE and sediment delivery steps on the grid of the DEM.</source>
      <translation>由 DEM、土地覆蓋圖及其 C 對照表，以及 R 與 K，求得每個出水口或水庫每年的泥砂公噸數與立方公尺數。未提供出水口時，數值代表全區。此模型在 DEM 的網格上串接查表、LS、USLE 與泥砂遞移各步驟。</translation>
    </message>
    <message>
      <location filename="../resources/models/sediment_delivery.model3" />
      <source>From erosion by RUSLE to the sediment at each outlet.</source>
      <translation>從 RUSLE 的沖蝕（erosion）到各出水口的泥砂量。</translation>
    </message>
  </context>
</TS>
