import gc

# Start-up and each step make objects by the ten thousand, and few cycles. The default looks after every 700.
gc.set_threshold(50_000)
