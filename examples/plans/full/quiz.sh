# About 52 minutes. Put your class in class.csv, and mark into a folder that is also named quiz:
#   lstmkit grade quiz quiz/answers.csv --out marks/quiz
lstmkit quiz --roster class.csv --out quiz \
    --item lstm_steps=25 \
    --item hold_or_forget=10 \
    --item backward_step=18 \
    --item gru_step=10 \
    --item param_counts=10 \
    --item windows=8 \
    --item macro_f1=9 \
    --item concepts=10
